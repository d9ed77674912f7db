/* A file of content/, through all that reads one. */
#include "content/markdown.h"
#include "content/script.h"
#include "fuzz.h"
#include "record/entry.h"
#include "record/story.h"
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = fuzz_text(data, size);
    g_autoptr(TcPage) page = tc_page_parse(text, "page", NULL);
    if (!page)
        return 0;
    g_autoptr(cJSON) summary = tc_entry_summarize("releases/v1.md", page, NULL);
    if (summary)
        tc_entry_free(tc_entry_new(summary));
    tc_story_free(tc_story_from_front(page->front));
    g_ptr_array_unref(tc_script_parse(page->body));

    g_autoptr(GString) html = g_string_new(NULL);
    tc_markdown_html(page->body, &(TcMarkdownOptions){.style = TC_MARKDOWN_PAGE}, html);
    g_assert(!strcasestr(html->str, "<script"));

    /* What is sealed and written must read back as unedited. */
    tc_page_seal(page);
    g_autofree char *printed = tc_page_print(page);
    g_autofree char *saved = tc_text_clean(printed, -1);
    g_autoptr(TcPage) again = tc_page_parse(saved, "page", NULL);
    g_autofree char *checksum = again ? tc_page_checksum(again) : NULL;
    g_assert(!again || g_str_equal(checksum, tc_json_string(again->front, "checksum", "")));
    return 0;
}
