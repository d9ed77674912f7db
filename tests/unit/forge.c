#include "forge/api.h"
#include <arpa/inet.h>
#include <unistd.h>

static void test_reader_sends_no_write(void)
{
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    g_assert_no_errno(bind(listener, (struct sockaddr *)&address, size));
    g_assert_no_errno(listen(listener, 4));
    g_assert_no_errno(getsockname(listener, (struct sockaddr *)&address, &size));
    g_autofree char *url = g_strdup_printf("http://127.0.0.1:%d", ntohs(address.sin_port));
    TcForgeSettings settings = {.timeout_s = 1, .github = {"acme/queue", url}};

    g_autoptr(TcForgeClient) client =
        tc_forge_client_new(&(TcForge){0}, &settings, TC_FORGE_READ_ONLY);
    g_autoptr(GError) error = NULL;
    g_assert_false(tc_forge_issue_close(client, 1, &error));
    g_assert_nonnull(strstr(error->message, "only reads"));
    g_autoptr(cJSON) variables = cJSON_CreateObject();
    g_assert_false(tc_github_mutate(client, "# first\nmutation { x }", variables, NULL));
    g_assert_cmpint(accept(listener, NULL, NULL), ==, -1);
    close(listener);
}

/* It can send nothing. */
static TcForgeClient *client_of(const char *remote, const TcForgeSettings *settings)
{
    g_autofree char *address = tc_forge_address(remote);
    g_auto(TcForge) forge = tc_forge_find(settings, address, NULL, NULL);
    return tc_forge_client_new(&forge, settings, TC_FORGE_OFFLINE);
}

static void test_repo_is_one_that_the_api_serves(void)
{
    static const struct {
        const char *remote;
        TcForgeSettings settings;
        const char *api, *repo;
    } cases[] = {
        {"https://github.com/acme/queue.js", {0}, "https://api.github.com", "acme/queue.js"},
        {"https://github.com.example/acme/queue", {0}, NULL, NULL},
        {"https://github.com/acme/..", {0}, NULL, NULL},
        {"https://github.com/acme/queue",
         {.github.api_url = "https://git.example/api/v3"},
         NULL,
         NULL},
        {"https://git.example/acme/queue",
         {.github.api_url = "https://git.example/api/v3"},
         "https://git.example/api/v3",
         "acme/queue"},
        {"https://git.example/acme/queue",
         {.kind = "github"},
         "https://git.example/api/v3",
         "acme/queue"},
        {"https://github.com/acme/queue",
         {.named_url = "https://git.example/api/v4"},
         "https://api.github.com",
         "acme/queue"},
        {"git@gitlab.com:acme/tools/queue.git",
         {0},
         "https://gitlab.com/api/v4",
         "acme/tools/queue"},
        {"https://gitlab.com/acme/../queue", {0}, NULL, NULL},
        {"https://gitlab.com/acme/queue",
         {.github.repo = "acme/mirror"},
         "https://api.github.com",
         "acme/mirror"},
        {"https://git.example/lab/acme/queue",
         {.api_url = "https://git.example/lab/api/v4"},
         "https://git.example/lab/api/v4",
         "acme/queue"},
        {"https://git.example/tea/acme/queue",
         {.kind = "forgejo"},
         "https://git.example/tea/api/v1",
         "acme/queue"},
        {"https://git.example/queue", {.kind = "gitea"}, NULL, NULL},
        {"https://bitbucket.org/acme/queue", {0}, NULL, NULL},
        {NULL, {.kind = "gitlab"}, NULL, NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TcForgeClient) client = client_of(cases[i].remote, &cases[i].settings);
        g_assert_cmpstr(client ? client->api_url : NULL, ==, cases[i].api);
        g_assert_cmpstr(client ? client->repo : NULL, ==, cases[i].repo);
    }
}

static void test_remotes_lead_to_their_pages(void)
{
    static const struct {
        const char *remote, *pull, *message;
        TcForgeSettings settings;
    } cases[] = {
        {"git@github.com:lark/spool.git", .pull = "https://github.com/lark/spool/pull/7"},
        {"https://me:secret@GitHub.com/lark/spool/",
         .pull = "https://github.com/lark/spool/pull/7"},
        {"git@github.com-work:lark/spool", .pull = "https://github.com/lark/spool/pull/7"},
        {"ssh://git@ssh.github.com:443/lark/gitlab",
         .pull = "https://github.com/lark/gitlab/pull/7"},
        {"ssh://git@altssh.gitlab.com:443/lark/spool.git",
         .pull = "https://gitlab.com/lark/spool/-/merge_requests/7"},
        {"https://codeberg.org/lark/spool", .pull = "https://codeberg.org/lark/spool/pulls/7"},
        {"git@bitbucket.org:lark/spool.git",
         .pull = "https://bitbucket.org/lark/spool/pull-requests/7"},
        {"https://bitbucket.example.org/scm/lark/spool.git",
         .pull = "https://bitbucket.example.org/projects/LARK/repos/spool/pull-requests/7"},
        {"git@ssh.dev.azure.com:v3/acme/My%20Birds/spool",
         .pull = "https://dev.azure.com/acme/My%20Birds/_git/spool/pullrequest/7"},
        {"https://acme@dev.azure.com/acme/birds/_git/spool",
         .pull = "https://dev.azure.com/acme/birds/_git/spool/pullrequest/7"},
        {"https://acme.visualstudio.com/birds/_git/spool",
         .pull = "https://acme.visualstudio.com/birds/_git/spool/pullrequest/7"},
        {"/srv/git/spool.git", .pull = NULL},
        {"file:///srv/git/spool.git", .pull = NULL},
        {"github-work:lark/spool", .pull = NULL},
        {"https://git.example.org/pub/scm/lark/spool.git", .pull = NULL},
        {"git@git.example.org:lark/spool", "http://git.example.org:3000/lark/spool/pulls/7",
         .message = "X (#4)\n\nReviewed-on: http://git.example.org:3000/lark/spool/pulls/4\n"},
        {"git@git.example.org:lark/spool", NULL,
         .message = "X\n\nReviewed-on: https://codeberg.org/lark/spool/pulls/4"},
        {"git@git.example.org:lark/spool", "https://git.example.org/lark/spool/-/merge_requests/7",
         .message = "X\n\nSee merge request lark/spool!4"},
        {"git@git.example.org:lark/spool", NULL, .message = "X\n\nSee merge request other/thing!4"},
        {"work:lark/spool", "https://example.org/a/b/pulls/7",
         .settings = {.kind = "gitea", .url = "https://example.org/a/b"}},
        {"work:lark/spool", "https://example.org/tea/lark/spool/pulls/7",
         .settings = {.kind = "gitea", .url = "https://example.org/tea"}},
        {"work:lark/spool", "https://github.com/lark/spool/pull/7",
         .settings.url = "https://github.com"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *address = tc_forge_address(cases[i].remote);
        g_autoptr(GPtrArray) messages = g_ptr_array_new();
        g_ptr_array_add(messages, (char *)(cases[i].message ? cases[i].message : ""));
        g_auto(TcForge) forge = tc_forge_find(&cases[i].settings, address, NULL, messages);
        g_autofree char *link = tc_forge_link_number(&forge, TC_FORGE_PULL, 7);
        g_assert_cmpstr(link, ==, cases[i].pull);
    }
}

static void test_each_kind_has_its_forms(void)
{
    static const struct {
        TcForge forge;
        const char *issue, *tag, *range;
    } cases[] = {
        {{TC_FORGE_GITLAB, "h/a"},
         "h/a/-/issues/7",
         "h/a/-/tags/v1%2B2",
         "h/a/-/compare/v1...main"},
        {{TC_FORGE_BITBUCKET, "h/a"},
         "h/a/issues/7",
         "h/a/commits/tag/v1%2B2",
         "h/a/branches/compare/main%0Dv1"},
        {{TC_FORGE_BITBUCKET, "h/repos/a"},
         NULL,
         "h/repos/a/browse?at=refs/tags/v1%2B2",
         "h/repos/a/compare/commits?sourceBranch=main&targetBranch=v1"},
        {{TC_FORGE_AZURE, "h/_git/a"},
         "h/_workitems/edit/7",
         "h/_git/a?version=GTv1%2B2",
         "h/_git/a/branchCompare?baseVersion=GTv1&targetVersion=GBmain"},
        {{TC_FORGE_UNKNOWN, "h/a"}, NULL, NULL, NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *issue = tc_forge_link_number(&cases[i].forge, TC_FORGE_ISSUE, 7);
        g_autofree char *tag = tc_forge_link(&cases[i].forge, TC_FORGE_TAG, "v1+2");
        g_autofree char *range = tc_forge_link_range(&cases[i].forge, "v1", "main", false);
        g_assert_cmpstr(issue, ==, cases[i].issue);
        g_assert_cmpstr(tag, ==, cases[i].tag);
        g_assert_cmpstr(range, ==, cases[i].range);
    }
}

static void test_tokens_stay_with_their_hosts(void)
{
    static const struct {
        const char *remote, *token;
        TcForgeSettings settings;
    } cases[] = {
        {"https://gitlab.com/a/b", .token = "lab"},
        {"https://gitlab.named.example/a/b", .token = "lab"},
        {"http://gitlab.named.example/a/b", .token = NULL},
        {"https://gitlab.other.example/a/b", .token = NULL},
        {"https://gitlab.other.example/a/b",
         "lab",
         {.named_url = "https://gitlab.other.example/api/v4"}},
        {"https://gitlab.com/a/b", NULL, {.api_url = "https://other.example/api/v4"}},
        {"https://gitlab.named.example/a/b", NULL, {.kind = "gitea"}},
        {"https://gitlab.com/a/b", NULL, {.kind = "github"}},
        {"https://gitea.com/a/b", .token = "tea"},
        {"https://codeberg.org/a/b", .token = "jo"},
        {"https://gitea.jo.example/a/b", .token = "jo"},
        {"https://github.com/a/b", .token = "hub"},
    };
    g_setenv("GITHUB_TOKEN", "hub", TRUE);
    g_setenv("GITLAB_TOKEN", "lab\n", TRUE);
    g_setenv("GITEA_TOKEN", "tea", TRUE);
    g_setenv("FORGEJO_TOKEN", "jo", TRUE);
    g_setenv("GITLAB_HOST", "gitlab.named.example", TRUE);
    g_setenv("FORGEJO_SERVER_URL", "https://gitea.jo.example", TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TcForgeClient) client = client_of(cases[i].remote, &cases[i].settings);
        g_assert_cmpstr(client->token.value, ==, cases[i].token);
    }
}

static void test_numbers_are_read_by_kind(void)
{
    static const struct {
        const char *message;
        TcForgeKind kind;
        int number;
    } cases[] = {
        {"Trim the spool (!46)", TC_FORGE_GITLAB, 46},
        {"Trim the spool (#45)\n\nCloses #44", TC_FORGE_GITLAB, 0},
        {"Trim the spool (#45)\n\nSee merge request a/b!46", TC_FORGE_GITLAB, 46},
        {"Trim the spool (!46)", TC_FORGE_GITHUB, 0},
        {"Trim\n\nSee merge request a/b!46", TC_FORGE_GITHUB, 0},
        {"Merged in trim (pull request #8)\n\nTrim (#3)", TC_FORGE_BITBUCKET, 8},
        {"Merged PR 12: Trim the spool (#3)", TC_FORGE_AZURE, 12},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_assert_cmpint(tc_message_pull_number(cases[i].message, cases[i].kind), ==,
                        cases[i].number);
}

static void test_only_broken_escapes_are_repaired(void)
{
    char sound[] = "\\ud83d\\ude00 \\\\u0000 \\u00e9 \\";
    g_assert_false(tc_forge_repair_escapes(sound));
    char broken[] = "\\u0000 \\ud83d \\ude00\\ud83d";
    g_assert_true(tc_forge_repair_escapes(broken));
    g_assert_cmpstr(broken, ==, "\\ufffd \\ufffd \\ufffd\\ufffd");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/forge/reader-sends-no-write", test_reader_sends_no_write);
    g_test_add_func("/forge/repo-is-one-that-the-api-serves", test_repo_is_one_that_the_api_serves);
    g_test_add_func("/forge/only-broken-escapes-are-repaired",
                    test_only_broken_escapes_are_repaired);
    g_test_add_func("/forge/remotes-lead-to-their-pages", test_remotes_lead_to_their_pages);
    g_test_add_func("/forge/each-kind-has-its-forms", test_each_kind_has_its_forms);
    g_test_add_func("/forge/tokens-stay-with-their-hosts", test_tokens_stay_with_their_hosts);
    g_test_add_func("/forge/numbers-are-read-by-kind", test_numbers_are_read_by_kind);
    return g_test_run();
}
