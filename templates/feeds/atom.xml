<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{site.language}}">
<id>{{id}}</id>
<title>{{site.title}}: {{#is.commits}}commits{{/is.commits}}{{#is.releases}}releases{{/is.releases}}{{#is.breaking}}before you update{{/is.breaking}}{{#is.area}}{{topic.name}}{{/is.area}}{{#is.repo}}{{topic.name}}{{/is.repo}}</title>
<updated>{{updated}}</updated>
<author><name>{{site.title}}</name></author>
<generator>trunkcast</generator>
<link rel="self" type="application/atom+xml" href="{{url}}"/>
<link rel="alternate" type="text/html" href="{{site.url}}{{topic.href}}"/>
{{#items}}
<entry>
<id>{{id}}</id>
<title>{{#sha}}{{^is.repo}}{{#repo}}{{name}}: {{/repo}}{{/is.repo}}{{/sha}}{{title}}</title>
<link rel="alternate" type="text/html" href="{{url}}"/>
<published>{{rfc3339}}</published>
<updated>{{modified}}</updated>
{{#authors}}
<author><name>{{name}}</name><uri>{{site.url}}{{href}}</uri></author>
{{/authors}}
{{#kind}}
<category term="{{id}}" label="{{name}}"/>
{{/kind}}
{{#area}}
<category term="{{id}}" label="{{name}}"/>
{{/area}}
{{#dek}}
<summary>{{#dek_quoted}}“{{/dek_quoted}}{{dek}}{{#dek_quoted}}”{{/dek_quoted}}</summary>
{{/dek}}
<content type="html">{{content_html}}</content>
</entry>
{{/items}}
</feed>
