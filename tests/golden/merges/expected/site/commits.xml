<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="en">
<id>urn:trunkcast:bb395571-2935-8d1e-ab18-8aa8211f190f:commits.xml</id>
<title>larkspool: commits</title>
<updated>2026-03-03T09:04:00+00:00</updated>
<author><name>larkspool</name></author>
<generator>trunkcast</generator>
<link rel="self" type="application/atom+xml" href="http://localhost:8000/commits.xml"/>
<link rel="alternate" type="text/html" href="http://localhost:8000/commits.html"/>
<entry>
<id>urn:trunkcast:bb395571-2935-8d1e-ab18-8aa8211f190f:commit/6451d4ed4d7bd83bfb9f68da7909dced16d986f9</id>
<title>docs: Describe &lt;timeouts&gt; &amp; retries</title>
<link rel="alternate" type="text/html" href="http://localhost:8000/commit/6451d4ed4d7bd83bfb9f68da7909dced16d986f9.html"/>
<published>2026-03-03T09:04:00+00:00</published>
<updated>2026-03-03T09:04:00+00:00</updated>
<author><name>Dóra Ilmer</name><uri>http://localhost:8000/author/dora-ilmer-ba8a9c23.html</uri></author>
<category term="docs" label="Docs"/>
<category term="docs" label="Docs"/>
<summary>In docs: described &lt;timeouts&gt; &amp; retries. Only docs/usage.md changes. By Dóra Ilmer.</summary>
<content type="html">&lt;p&gt;&lt;em&gt;In docs: described &amp;lt;timeouts&amp;gt; &amp;amp; retries. Only &lt;code&gt;docs/usage.md&lt;/code&gt; changes. By Dóra Ilmer.&lt;/em&gt;&lt;/p&gt;
&lt;h2&gt;From the Diff&lt;/h2&gt;
&lt;blockquote&gt;
&lt;p&gt;A request is tried three times.&lt;/p&gt;
&lt;p&gt;— Now in &lt;code&gt;docs/usage.md&lt;/code&gt;&lt;/p&gt;
&lt;/blockquote&gt;
&lt;h2&gt;What Changed&lt;/h2&gt;
&lt;pre&gt;&lt;code&gt;+2 -0 docs/usage.md
&lt;/code&gt;&lt;/pre&gt;
&lt;p&gt;The whole diff:&lt;/p&gt;
&lt;pre&gt;&lt;code&gt;@@ -1 +1,3 @@
 # Usage
+
+A request is tried three times.
&lt;/code&gt;&lt;/pre&gt;
&lt;ul&gt;
&lt;li&gt;&lt;strong&gt;Commit:&lt;/strong&gt; 6451d4e&lt;/li&gt;
&lt;/ul&gt;
&lt;hr&gt;
&lt;h2&gt;Full Message&lt;/h2&gt;
&lt;pre&gt;&lt;code&gt;Merge branch &amp;#39;di/usage&amp;#39;
&lt;/code&gt;&lt;/pre&gt;

</content>
</entry>
<entry>
<id>urn:trunkcast:bb395571-2935-8d1e-ab18-8aa8211f190f:commit/b07b88a8bbc9fe897ab51290cabbc8f6e5338452</id>
<title>Retry requests that time out</title>
<link rel="alternate" type="text/html" href="http://localhost:8000/commit/b07b88a8bbc9fe897ab51290cabbc8f6e5338452.html"/>
<published>2026-03-03T09:02:00+00:00</published>
<updated>2026-03-03T09:02:00+00:00</updated>
<author><name>Bram Osk</name><uri>http://localhost:8000/author/bram-osk-ef6d5b61.html</uri></author>
<category term="change" label="Change"/>
<category term="lark" label="lark"/>
<summary>Retry requests that time out. By Bram Osk.</summary>
<content type="html">&lt;p&gt;&lt;em&gt;Retry requests that time out. By Bram Osk.&lt;/em&gt;&lt;/p&gt;
&lt;h2&gt;Step by Step&lt;/h2&gt;
&lt;h3&gt;client: retry a request that timed out&lt;/h3&gt;
&lt;blockquote&gt;
&lt;p&gt;A single timeout failed the whole job. &lt;code&gt;fetch&lt;/code&gt; now tries three times before it gives up.&lt;/p&gt;
&lt;p&gt;— Bram Osk, in a commit of the merged branch&lt;/p&gt;
&lt;/blockquote&gt;
&lt;p&gt;It took 2 commits in all.&lt;/p&gt;
&lt;h2&gt;What Changed&lt;/h2&gt;
&lt;pre&gt;&lt;code&gt;+2 -2 lark/client.py
+1 -0 tests/test_client.py
&lt;/code&gt;&lt;/pre&gt;
&lt;ul&gt;
&lt;li&gt;Adds a test file: &lt;code&gt;tests/test_client.py&lt;/code&gt;.&lt;/li&gt;
&lt;li&gt;Touches &lt;code&gt;fetch&lt;/code&gt;.&lt;/li&gt;
&lt;/ul&gt;
&lt;p&gt;The whole diff:&lt;/p&gt;
&lt;pre&gt;&lt;code&gt;diff lark/client.py
@@ -1,2 +1,2 @@
-def fetch(url):
-    return get(url)
+def fetch(url, retries=3):
+    return get(url, retries=3)
diff tests/test_client.py
@@ -0,0 +1 @@
+TRIES = 3
&lt;/code&gt;&lt;/pre&gt;
&lt;ul&gt;
&lt;li&gt;&lt;strong&gt;Commit:&lt;/strong&gt; b07b88a, from #7&lt;/li&gt;
&lt;/ul&gt;
&lt;hr&gt;
&lt;h2&gt;Full Message&lt;/h2&gt;
&lt;pre&gt;&lt;code&gt;Merge pull request #7 from bram/retries

Retry requests that time out
&lt;/code&gt;&lt;/pre&gt;

</content>
</entry>
<entry>
<id>urn:trunkcast:bb395571-2935-8d1e-ab18-8aa8211f190f:commit/3f92e24559ad2930dc945fcf953097c7402091c1</id>
<title>Start the client</title>
<link rel="alternate" type="text/html" href="http://localhost:8000/commit/3f92e24559ad2930dc945fcf953097c7402091c1.html"/>
<published>2026-03-02T09:01:00+00:00</published>
<updated>2026-03-02T09:01:00+00:00</updated>
<author><name>Ada Quill</name><uri>http://localhost:8000/author/ada-quill-45cbffa2.html</uri></author>
<category term="change" label="Change"/>
<category term="lark" label="lark"/>
<summary>Start the client. By Ada Quill.</summary>
<content type="html">&lt;p&gt;&lt;em&gt;Start the client. By Ada Quill.&lt;/em&gt;&lt;/p&gt;
&lt;p&gt;The commit message gives no further explanation.&lt;/p&gt;
&lt;h2&gt;What Changed&lt;/h2&gt;
&lt;pre&gt;&lt;code&gt;+1 -0 docs/usage.md
+2 -0 lark/client.py
&lt;/code&gt;&lt;/pre&gt;
&lt;ul&gt;
&lt;li&gt;Adds &lt;code&gt;fetch&lt;/code&gt; in &lt;code&gt;lark/client.py&lt;/code&gt;.&lt;/li&gt;
&lt;/ul&gt;
&lt;p&gt;The whole diff:&lt;/p&gt;
&lt;pre&gt;&lt;code&gt;diff docs/usage.md
@@ -0,0 +1 @@
+# Usage
diff lark/client.py
@@ -0,0 +1,2 @@
+def fetch(url):
+    return get(url)
&lt;/code&gt;&lt;/pre&gt;
&lt;ul&gt;
&lt;li&gt;&lt;strong&gt;Commit:&lt;/strong&gt; 3f92e24&lt;/li&gt;
&lt;/ul&gt;
&lt;hr&gt;
&lt;h2&gt;Full Message&lt;/h2&gt;
&lt;pre&gt;&lt;code&gt;Start the client
&lt;/code&gt;&lt;/pre&gt;

</content>
</entry>
</feed>
