#include "base/credentials.h"
#include "base/text.h"
#include <string.h>

/* Each case has its secret between « and ». */
static void check(const char *marked, const char *path)
{
    g_autoptr(GRegex) marks = g_regex_new("«(.*?)»", 0, 0, NULL);
    g_autofree char *text = g_regex_replace(marks, marked, -1, 0, "\\1", 0, NULL);
    g_autofree char *wanted = g_regex_replace_literal(marks, marked, -1, 0, TC_MASKED, 0, NULL);
    g_autofree char *masked = path ? tc_credentials_mask(text, path) : tc_text_mask(text);
    if (!g_str_equal(masked, wanted))
        g_test_fail_printf("wanted %s, and got %s", wanted, masked);
}

static void test_literal_values_are_masked(void)
{
    static const char *const cases[] = {
        "-DB_PASSWORD=«marmalade»\n+DB_PASSWORD=«j4m!&toast»\n",
        "export SMTP_PASS='«marmalade»'",
        "aws_secret_access_key = «wJalr/K7MDENG+bPxRfiCY»",
        "{\"client_secret\": \"«marmalade on toast»\", \"user\": \"ada\"}",
        "\"{\\\"password\\\":\\\"«marmalade»\\\"}\"",
        "static const char password[] = \"«marmalade»\";",
        "api_key: str = '«marmalade»'",
        "secret: Optional[str] = \"«marmalade»\"",
        "pub const DB_PASSWORD: &'static str = \"«marmalade»\";",
        "const DbPassword string = \"«marmalade»\"",
        "add_argument(\"--db-password\", type=str, default=\"«marmalade»\")",
        "#define DB_PASSWORD \"«marmalade»\"",
        "conn.setPassword(\"«marmalade»\");",
        "os.getenv(\"DB_PASSWORD\", \"«marmalade7»\")",
        "env['SECRET_KEY'] = '«marmalade»'",
        "<password>«marmalade»</password>",
        "- name: DB_PASSWORD\n+  value: «marmalade7»\n",
        "machine example.org login ada password «marmalade7»",
        "The old password was «marmalade7». Use --password «t0ast-rack» now.",
        "Server=db;Password=«marmalade7»;User=ada",
        "GET /a?token=«0a1b2c3d4e5f6a7b»&page=2",
        "Log in with password=«marmalade» and --token «0a1b2c3d4e5f6a7b»",
        "auth: {user: 'ada', pass: '«marmalade»'}",
        "STRIPE_KEY=«0a1b2c3d4e5f6a7b»",
        "-H \"Authorization: Bearer «Marmalade.toast»\"",
        "Authorization: Bearer «marmalade»\nAuthorization: token «marmalade-7» is it",
        "Authorization: Basic «YWRhOm1hcm1hbGFkZQ==»",
        "'Bearer «0a1b2c3d4e5f6a7b»'",
        "postgres://ada:«jam»@db.example.org/a redis://:«p@ss!»@cache:6379",
        "curl -u ada:«marmalade7» https://example.org",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        check(cases[i], NULL);
    check("+  password: «marmalade»\n+  secret: true\n", "deploy/values.yaml");
    check("db.password = «marmalade.toast»\n", "app.properties");
    g_autofree char *value = tc_credentials_mask_value("lark.Config.password", "'marmalade'");
    g_assert_cmpstr(value, ==, "'" TC_MASKED "'");
}

static void test_code_and_prose_are_not(void)
{
    static const char *const cases[] = {
        "password = read_password2(prompt)",
        "conn->passwd = NULL; secret = self.sha256_secret",
        "connect(password=password, api_key=settings.key2)",
        "password: Optional[str] = None",
        "DB_PASSWORD=${DB_PASSWORD} TOKEN=$(cat token) PASSWORD=\"$1\"",
        "api_key: ${{ secrets.API_KEY }}",
        "printf(\"password: \"); printf(\"secret=%s\", s);",
        "url = \"a?password=\" + password + \"&b\"",
        "fields = [\"password\", \"username\"]",
        "{\"password\": \"Enter your password\"}",
        "PASSWORD_VARIABLE = ENV_SECRET = \"LARK_SECRET\"",
        "eos_token = \"<|end_of_text|>\"; token = \"identifier\"; key = \"0a1b2c3d4e5f6a7b\"",
        "Call the secret `lark_open2` for a multi-token int64-to-int32 step",
        "login(user=name, password=typed)",
        "Send Authorization: Bearer credentials only to that host",
        "fuse_pass = FuseConv2d()",
        "token: fix CVE-2026-12345\n\nThe password is never logged. Bearer authentication works.",
        "https://user:password@host http://[user:password@]host https://a:${TOKEN}@host",
        "https://example.org:8080/a@b",
        "docker run -u 1000:1000",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        check(cases[i], NULL);
}

static void test_files_of_credentials(void)
{
    static const char *const hidden[] = {".env",        "app/.env.production", "prod.env",
                                         "home/.netrc", ".aws/credentials",    "tls/server.key",
                                         "prod.tfvars", "config/secrets.yml",  "db-secret.yaml"};
    static const char *const shown[] = {".env.example",   "src/env.c",           "lib/netrc.c",
                                        "src/secrets.py", "docs/credentials.md", "deploy.yaml"};
    for (size_t i = 0; i < G_N_ELEMENTS(hidden); i++)
        g_assert_true(tc_credentials_fill_file(hidden[i], "", 0));
    const char *reference = "kind: SecretStore\n";
    for (size_t i = 0; i < G_N_ELEMENTS(shown); i++)
        g_assert_false(tc_credentials_fill_file(shown[i], reference, strlen(reference)));
    const char *secret = "kind: Pod\r\n---\r\nkind: Secret\r\ndata:\r\n";
    g_assert_true(tc_credentials_fill_file("deploy.yaml", secret, strlen(secret)));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/credentials/literal-values-are-masked", test_literal_values_are_masked);
    g_test_add_func("/credentials/code-and-prose-are-not", test_code_and_prose_are_not);
    g_test_add_func("/credentials/files", test_files_of_credentials);
    return g_test_run();
}
