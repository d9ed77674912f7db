<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:atom="http://www.w3.org/2005/Atom">
<channel>
<title>larkspool</title>
<link>https://example.org/news/</link>
<description>What landed in larkspool, and why, in the words of the people who built it.</description>
<language>en</language>
<generator>trunkcast</generator>
<atom:link rel="self" type="application/rss+xml" href="https://example.org/news/feed.xml"/>
<item>
<title>larkspool: the week of March 2 to March 8, 2026</title>
<link>https://example.org/news/report/2026-W10.html</link>
<guid isPermaLink="false">urn:trunkcast:94a73703-c553-8f2e-a984-57970be9813c:report/2026-W10</guid>
<pubDate>Sun, 08 Mar 2026 23:59:59 +0000</pubDate>
<description>&lt;p&gt;&lt;em&gt;4 commits by 3 people, with a focus on journal. Version 2.0.0 is out.&lt;/em&gt;&lt;/p&gt;
&lt;p&gt;4 commits landed from March 2 to March 8, 2026. The focus was on &lt;strong&gt;journal&lt;/strong&gt; (&lt;a href=&quot;https://example.org/news/report/2026-W10.html#1-journal-2-commits-2-people&quot;&gt;2&lt;/a&gt;).&lt;/p&gt;
&lt;h2&gt;Releases&lt;/h2&gt;
&lt;ul&gt;
&lt;li&gt;&lt;a href=&quot;https://example.org/news/release/v2.0.0.html&quot;&gt;Version 2.0.0&lt;/a&gt; is out, with 3 commits. 1 breaking change.&lt;ul&gt;
&lt;li&gt;Breaking: Take the queue&amp;#39;s size in bytes&lt;/li&gt;
&lt;li&gt;journal: Combine fsync calls in the journal writer&lt;/li&gt;
&lt;/ul&gt;
&lt;/li&gt;
&lt;li&gt;&lt;a href=&quot;https://example.org/news/release/v1.0.0.html&quot;&gt;Version 1.0.0&lt;/a&gt; is out, with 1 commit.&lt;ul&gt;
&lt;li&gt;journal: Add a journal for queued jobs&lt;/li&gt;
&lt;/ul&gt;
&lt;/li&gt;
&lt;/ul&gt;
&lt;h2&gt;Before you update&lt;/h2&gt;
&lt;ul&gt;
&lt;li&gt;&lt;strong&gt;Take the queue&amp;#39;s size in bytes&lt;/strong&gt; (&lt;a href=&quot;https://example.org/news/commit/d6a76104e267c9dceb1872050ea20cd7936f63b5.html&quot;&gt;#14&lt;/a&gt;). Its author marks it as breaking: “Multiply each &lt;code&gt;max_size&lt;/code&gt; by 1024.”&lt;/li&gt;
&lt;/ul&gt;
&lt;h2&gt;Worth knowing&lt;/h2&gt;
&lt;ul&gt;
&lt;li&gt;&lt;strong&gt;journal: Combine fsync calls in the journal writer&lt;/strong&gt; (&lt;a href=&quot;https://example.org/news/commit/6068f813220dd64a79a2f0648a7b7c63f4716d60.html&quot;&gt;#12&lt;/a&gt;): “Jobs now collect in a batch, which &lt;code&gt;lark_flush()&lt;/code&gt; writes.”&lt;/li&gt;
&lt;li&gt;&lt;strong&gt;journal: Add a journal for queued jobs&lt;/strong&gt; (&lt;a href=&quot;https://example.org/news/commit/833913b2159c78a39c5d31b6215cb3ba982a6d84.html&quot;&gt;#11&lt;/a&gt;): “Jobs were kept in memory, so a crash lost them.”&lt;/li&gt;
&lt;/ul&gt;
&lt;h2&gt;1. journal (2 commits, 2 people)&lt;/h2&gt;
&lt;ul&gt;
&lt;li&gt;Combined fsync calls in the journal writer (&lt;a href=&quot;https://example.org/news/commit/6068f813220dd64a79a2f0648a7b7c63f4716d60.html&quot;&gt;#12&lt;/a&gt;); added a journal for queued jobs (&lt;a href=&quot;https://example.org/news/commit/833913b2159c78a39c5d31b6215cb3ba982a6d84.html&quot;&gt;#11&lt;/a&gt;).&lt;/li&gt;
&lt;/ul&gt;
&lt;p&gt;&lt;em&gt;By Ada Quill and Bram Osk.&lt;/em&gt;&lt;/p&gt;
&lt;h2&gt;2. Other (2 commits, 1 person)&lt;/h2&gt;
&lt;ul&gt;
&lt;li&gt;&lt;strong&gt;config:&lt;/strong&gt; Take the queue&amp;#39;s size in bytes (&lt;a href=&quot;https://example.org/news/commit/d6a76104e267c9dceb1872050ea20cd7936f63b5.html&quot;&gt;#14&lt;/a&gt;).&lt;/li&gt;
&lt;li&gt;&lt;strong&gt;Dependencies:&lt;/strong&gt; Bumped zlib from 1.2.13 to 1.3.1 (&lt;a href=&quot;https://example.org/news/commit/466cf7102cf950b2ab1f0a04f51393fad030cf93.html&quot;&gt;#13&lt;/a&gt;).&lt;/li&gt;
&lt;/ul&gt;
&lt;p&gt;&lt;em&gt;By Dov Ilmer.&lt;/em&gt;&lt;/p&gt;
&lt;h2&gt;New contributors&lt;/h2&gt;
&lt;ul&gt;
&lt;li&gt;Ada Quill, with “journal: Add a journal for queued jobs” (&lt;a href=&quot;https://example.org/news/commit/833913b2159c78a39c5d31b6215cb3ba982a6d84.html&quot;&gt;#11&lt;/a&gt;)&lt;/li&gt;
&lt;li&gt;Bram Osk, with “journal: Combine fsync calls in the journal writer” (&lt;a href=&quot;https://example.org/news/commit/6068f813220dd64a79a2f0648a7b7c63f4716d60.html&quot;&gt;#12&lt;/a&gt;)&lt;/li&gt;
&lt;li&gt;Dov Ilmer, with “Take the queue&amp;#39;s size in bytes” (&lt;a href=&quot;https://example.org/news/commit/d6a76104e267c9dceb1872050ea20cd7936f63b5.html&quot;&gt;#14&lt;/a&gt;)&lt;/li&gt;
&lt;/ul&gt;
&lt;h2&gt;Summary table&lt;/h2&gt;
&lt;table&gt;
&lt;tr&gt;&lt;th scope=&quot;col&quot;&gt;Category&lt;/th&gt;&lt;th scope=&quot;col&quot;&gt;Key Components&lt;/th&gt;&lt;th scope=&quot;col&quot;&gt;Notable PRs&lt;/th&gt;&lt;th scope=&quot;col&quot;&gt;Primary Goal&lt;/th&gt;&lt;/tr&gt;
&lt;tr&gt;&lt;td&gt;&lt;a href=&quot;https://example.org/news/report/2026-W10.html#1-journal-2-commits-2-people&quot;&gt;journal&lt;/a&gt;&lt;/td&gt;&lt;td&gt;write&lt;/td&gt;&lt;td&gt;&lt;a href=&quot;https://example.org/news/commit/6068f813220dd64a79a2f0648a7b7c63f4716d60.html&quot;&gt;#12&lt;/a&gt;, &lt;a href=&quot;https://example.org/news/commit/833913b2159c78a39c5d31b6215cb3ba982a6d84.html&quot;&gt;#11&lt;/a&gt;&lt;/td&gt;&lt;td&gt;2 features&lt;/td&gt;&lt;/tr&gt;
&lt;tr&gt;&lt;td&gt;&lt;a href=&quot;https://example.org/news/report/2026-W10.html#2-other-2-commits-1-person&quot;&gt;Other&lt;/a&gt;&lt;/td&gt;&lt;td&gt;Dependencies, config&lt;/td&gt;&lt;td&gt;&lt;a href=&quot;https://example.org/news/commit/d6a76104e267c9dceb1872050ea20cd7936f63b5.html&quot;&gt;#14&lt;/a&gt;, &lt;a href=&quot;https://example.org/news/commit/466cf7102cf950b2ab1f0a04f51393fad030cf93.html&quot;&gt;#13&lt;/a&gt;&lt;/td&gt;&lt;td&gt;1 breaking change in config; 1 dependency update&lt;/td&gt;&lt;/tr&gt;
&lt;/table&gt;

</description>
</item>
<item>
<title>larkspool 2.0.0</title>
<link>https://example.org/news/release/v2.0.0.html</link>
<guid isPermaLink="false">urn:trunkcast:94a73703-c553-8f2e-a984-57970be9813c:release/v2.0.0</guid>
<pubDate>Tue, 03 Mar 2026 10:02:00 +0000</pubDate>
<description>&lt;p&gt;&lt;em&gt;3 changes by 3 people since v1.0.0, 1 of them breaking.&lt;/em&gt;&lt;/p&gt;
&lt;h2&gt;Breaking changes&lt;/h2&gt;
&lt;ul&gt;
&lt;li&gt;Take the queue&amp;#39;s size in bytes (&lt;a href=&quot;https://example.org/news/commit/d6a76104e267c9dceb1872050ea20cd7936f63b5.html&quot;&gt;#14&lt;/a&gt;), by Dov Ilmer&lt;ul&gt;
&lt;li&gt;“Multiply each &lt;code&gt;max_size&lt;/code&gt; by 1024.”&lt;/li&gt;
&lt;/ul&gt;
&lt;/li&gt;
&lt;/ul&gt;
&lt;h2&gt;Added&lt;/h2&gt;
&lt;ul&gt;
&lt;li&gt;journal: Combine fsync calls in the journal writer (&lt;a href=&quot;https://example.org/news/commit/6068f813220dd64a79a2f0648a7b7c63f4716d60.html&quot;&gt;#12&lt;/a&gt;), by Ada Quill and Bram Osk&lt;/li&gt;
&lt;/ul&gt;
&lt;h2&gt;Dependencies&lt;/h2&gt;
&lt;ul&gt;
&lt;li&gt;Bump zlib from 1.2.13 to 1.3.1 (&lt;a href=&quot;https://example.org/news/commit/466cf7102cf950b2ab1f0a04f51393fad030cf93.html&quot;&gt;#13&lt;/a&gt;)&lt;/li&gt;
&lt;/ul&gt;
&lt;h2&gt;Contributors&lt;/h2&gt;
&lt;p&gt;Ada Quill, Bram Osk and Dov Ilmer.&lt;/p&gt;
&lt;h2&gt;New contributors&lt;/h2&gt;
&lt;p&gt;Bram Osk (&lt;a href=&quot;https://example.org/news/commit/6068f813220dd64a79a2f0648a7b7c63f4716d60.html&quot;&gt;#12&lt;/a&gt;) and Dov Ilmer (&lt;a href=&quot;https://example.org/news/commit/d6a76104e267c9dceb1872050ea20cd7936f63b5.html&quot;&gt;#14&lt;/a&gt;).&lt;/p&gt;
&lt;p&gt;All changes: &lt;a href=&quot;https://github.com/acme/larkspool/compare/v1.0.0...v2.0.0&quot;&gt;v1.0.0...v2.0.0&lt;/a&gt;&lt;/p&gt;

</description>
</item>
<item>
<title>larkspool: version 2.0.0</title>
<link>https://example.org/news/episode/2026-03-03.html</link>
<guid isPermaLink="false">94a73703-c553-8f2e-a984-57970be9813c:2026-03-03</guid>
<pubDate>Tue, 03 Mar 2026 10:02:00 +0000</pubDate>
<description>&lt;p&gt;&lt;em&gt;3 commits. Take the queue&amp;#39;s size in bytes; journal: Combine fsync calls in the journal writer.&lt;/em&gt;&lt;/p&gt;
&lt;p&gt;Welcome back, larkspool folks. We have 3 commits for Tuesday, March 3.&lt;/p&gt;
&lt;h2&gt;Release: version 2.0.0&lt;/h2&gt;
&lt;p&gt;We open with a release: &lt;a href=&quot;https://example.org/news/release/v2.0.0.html&quot;&gt;version 2.0.0&lt;/a&gt; has arrived, bringing 3 commits. Its page lists 1 breaking change to read before you upgrade.&lt;/p&gt;
&lt;h2&gt;Before you update: Take the queue&amp;#39;s size in bytes&lt;/h2&gt;
&lt;p&gt;Before you update, take note. A commit &lt;a href=&quot;https://example.org/news/commit/d6a76104e267c9dceb1872050ea20cd7936f63b5.html&quot;&gt;takes the queue&amp;#39;s size in bytes&lt;/a&gt;.&lt;/p&gt;
&lt;p&gt;There&amp;#39;s a note for users:&lt;/p&gt;
&lt;blockquote&gt;
&lt;p&gt;Multiply each &lt;code&gt;max_size&lt;/code&gt; by 1024.&lt;/p&gt;
&lt;/blockquote&gt;
&lt;p&gt;That&amp;#39;s Dov Ilmer&amp;#39;s debut. Welcome aboard!&lt;/p&gt;
&lt;h2&gt;journal: Combine fsync calls in the journal writer&lt;/h2&gt;
&lt;p&gt;Meanwhile, a patch &lt;a href=&quot;https://example.org/news/commit/6068f813220dd64a79a2f0648a7b7c63f4716d60.html&quot;&gt;combines fsync calls in the journal writer&lt;/a&gt;. It&amp;#39;s step 2 of 2 in a longer effort. The commit message says:&lt;/p&gt;
&lt;blockquote&gt;
&lt;p&gt;The writer called fsync once per job, so a burst of small jobs stalled the queue. Jobs now collect in a batch, which &lt;code&gt;lark_flush()&lt;/code&gt; writes. Pushing 1,000 jobs takes 40 ms instead of 900 ms.&lt;/p&gt;
&lt;/blockquote&gt;
&lt;p&gt;Thanks to Ada Quill and Bram Osk for that. It marks Bram Osk&amp;#39;s first commit. Glad you&amp;#39;re here! The commit is a follow-up to “&lt;a href=&quot;https://example.org/news/commit/833913b2159c78a39c5d31b6215cb3ba982a6d84.html&quot;&gt;Add a journal for queued jobs&lt;/a&gt;”, which landed the day before.&lt;/p&gt;
&lt;p&gt;The show notes also link 1 dependency update. Thanks for listening, and see you next time.&lt;/p&gt;
&lt;hr&gt;
&lt;h2&gt;Show notes&lt;/h2&gt;
&lt;ul&gt;
&lt;li&gt;&lt;a href=&quot;https://example.org/news/commit/d6a76104e267c9dceb1872050ea20cd7936f63b5.html&quot;&gt;Take the queue&amp;#39;s size in bytes&lt;/a&gt; (#14), Dov Ilmer&lt;/li&gt;
&lt;li&gt;&lt;a href=&quot;https://example.org/news/commit/6068f813220dd64a79a2f0648a7b7c63f4716d60.html&quot;&gt;journal: Combine fsync calls in the journal writer&lt;/a&gt; (#12), Ada Quill&lt;/li&gt;
&lt;/ul&gt;
&lt;h3&gt;1 more dependency update&lt;/h3&gt;
&lt;ul&gt;
&lt;li&gt;&lt;a href=&quot;https://example.org/news/commit/466cf7102cf950b2ab1f0a04f51393fad030cf93.html&quot;&gt;Bump zlib from 1.2.13 to 1.3.1&lt;/a&gt; (#13)&lt;/li&gt;
&lt;/ul&gt;

</description>
</item>
<item>
<title>larkspool 1.0.0</title>
<link>https://example.org/news/release/v1.0.0.html</link>
<guid isPermaLink="false">urn:trunkcast:94a73703-c553-8f2e-a984-57970be9813c:release/v1.0.0</guid>
<pubDate>Mon, 02 Mar 2026 09:01:00 +0000</pubDate>
<description>&lt;p&gt;&lt;em&gt;1 change by 1 person.&lt;/em&gt;&lt;/p&gt;
&lt;h2&gt;Added&lt;/h2&gt;
&lt;ul&gt;
&lt;li&gt;journal: Add a journal for queued jobs (&lt;a href=&quot;https://example.org/news/commit/833913b2159c78a39c5d31b6215cb3ba982a6d84.html&quot;&gt;#11&lt;/a&gt;), by Ada Quill&lt;/li&gt;
&lt;/ul&gt;
&lt;h2&gt;Contributors&lt;/h2&gt;
&lt;p&gt;Ada Quill.&lt;/p&gt;
&lt;p&gt;This is the first release.&lt;/p&gt;

</description>
</item>
<item>
<title>larkspool: version 1.0.0, and a journal for queued jobs</title>
<link>https://example.org/news/episode/2026-03-02.html</link>
<guid isPermaLink="false">94a73703-c553-8f2e-a984-57970be9813c:2026-03-02</guid>
<pubDate>Mon, 02 Mar 2026 09:01:00 +0000</pubDate>
<description>&lt;p&gt;&lt;em&gt;1 commit. journal: Add a journal for queued jobs.&lt;/em&gt;&lt;/p&gt;
&lt;p&gt;Hello, larkspool developers. It&amp;#39;s Monday, March 2, with 1 commit.&lt;/p&gt;
&lt;h2&gt;Release: version 1.0.0&lt;/h2&gt;
&lt;p&gt;First, &lt;a href=&quot;https://example.org/news/release/v1.0.0.html&quot;&gt;version 1.0.0&lt;/a&gt; is out, with 1 commit.&lt;/p&gt;
&lt;h2&gt;journal: Add a journal for queued jobs&lt;/h2&gt;
&lt;p&gt;Next, a change &lt;a href=&quot;https://example.org/news/commit/833913b2159c78a39c5d31b6215cb3ba982a6d84.html&quot;&gt;adds a journal for queued jobs&lt;/a&gt;. That&amp;#39;s part 1 of 2 in a series. The message explains:&lt;/p&gt;
&lt;blockquote&gt;
&lt;p&gt;Jobs were kept in memory, so a crash lost them. Each job is now appended to a journal.&lt;/p&gt;
&lt;/blockquote&gt;
&lt;p&gt;That&amp;#39;s a first commit here for Ada Quill. Welcome!&lt;/p&gt;
&lt;p&gt;That&amp;#39;s a wrap. Happy coding!&lt;/p&gt;
&lt;hr&gt;
&lt;h2&gt;Show notes&lt;/h2&gt;
&lt;ul&gt;
&lt;li&gt;&lt;a href=&quot;https://example.org/news/commit/833913b2159c78a39c5d31b6215cb3ba982a6d84.html&quot;&gt;journal: Add a journal for queued jobs&lt;/a&gt; (#11), Ada Quill&lt;/li&gt;
&lt;/ul&gt;

</description>
</item>
</channel>
</rss>
