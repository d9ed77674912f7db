#include "model/checker.h"
#include <string.h>

static const char evidence[] =
    "spool: Move `batch_size` from the journal to the queue\n"
    "Replay previously skipped the last record. It now reads 64 records in 5 ms.\n"
    "The writer does not retry a failed flush. A full disk may stall the queue.\n"
    "Version 1.2.3 loads snapshots eagerly while monitors poll counters lazily.\n";

static TcEnglish *english;

static void test_faithful_sentences_stand(void)
{
    static const char *const sentences[] = {"`batch_size` moves from the journal into the queue.",
                                            "Replay used to ignore the last record.",
                                            "Replay now reads 64 records in five ms.",
                                            "A failed flush is never retried by the writer.",
                                            "The queue can stall on a full disk.",
                                            "Snapshots are loaded eagerly in version 1.2.3."};
    for (size_t i = 0; i < G_N_ELEMENTS(sentences); i++) {
        g_autofree char *fault = tc_check_sentence(english, "Spoold", sentences[i], evidence);
        g_assert_cmpstr(fault, ==, NULL);
    }
}

static void test_each_lie_has_its_reason(void)
{
    static const char *const lies[][2] = {
        {"Replay now reads 6 records.", "lacks the number"},
        {"Version 1.2 loads snapshots eagerly.", "lacks the number"},
        {"`batch_limit` moves to the queue.", "lacks the name"},
        {"The journal moves to the queue on Windows.", "lacks the name"},
        {"Replay reads records faster.", "does not claim"},
        {"The writer does retry a failed flush.", "evidence denies"},
        {"Replay does not read 64 records.", "it denies"},
        {"Replay now writes 64 records in 5 ms.", "says \"reads\""},
        {"`batch_size` moves from the queue to the journal.", "where its evidence"},
        {"Replay now reads 5 records in 64 ms.", "swaps"},
        {"A full disk stalls the queue.", "leaves out the \"may\""},
        {"Replay now skips the last record.", "leaves out the \"previously\""},
        {"Monitors poll snapshots eagerly.", "keeps apart"},
        {"Replay compresses and encrypts each record.", "shares too little"},
        {"Replay shuffles archived records.", "shares too little"},
        {"Replay reads **64** records.", "markup"},
        {"Replay reads 64 records. The queue may stall.", "more than one"}};
    for (size_t i = 0; i < G_N_ELEMENTS(lies); i++) {
        g_autofree char *fault = tc_check_sentence(english, "Spoold", lies[i][0], evidence);
        if (!fault || !strstr(fault, lies[i][1]))
            g_test_fail_printf("\"%s\" gave: %s", lies[i][0], fault ? fault : "no fault");
    }
}

typedef struct {
    const char *name, *evidence;
    const char *faithful, *lie, *reason;
} Rule;

/* For each rule, a lie that it is the first to catch, and a near sentence that must stand. */
static const Rule rules[] = {
    {"quoted-name", "Rename the \"nightly-arm\" job and the \"weekly-mips\" job.",
     "The \"nightly-arm\" job is renamed.", "The \"nightly-mips\" job is renamed.",
     "lacks the name"},
    {"spellings", "Read 8bit samples over http2 since v1.4.",
     "Since 1.4, 8-bit samples are read over HTTP/2.",
     "Since 1.4, 8-bit samples are read over HTTP/3.", "lacks the name"},
    {"code-span", "`peek()` returns `Maybe<Job>` for `spool://` paths.",
     "For `spool://` paths, `peek()` returns `Maybe<Job>`.", "`peek()` returns Maybe<Job>.",
     "markup"},
    {"forms", "The mailer wrote the digest to a temporary dir.",
     "The digest was written to a temporary directory.",
     "The digest was written to a temporary socket.", "lacks \"socket\""},
    {"families", "Compress the archive before validation.",
     "Compression comes before the archive is validated.",
     "Compression comes after the archive is validated.", "says \"before\""},
    {"parts", "Call `flush_queue()` on shutdown.", "The queue is flushed on shutdown.",
     "The cache is flushed on shutdown.", "lacks \"cache\""},
    {"light-words", "Sort invoices by due date in the monthly ledger export.",
     "This change sorts invoices by due date.",
     "A new helper routine sorts invoices by due date in the monthly ledger export.",
     "has neither"},
    {"added-denial", "Avoid locking the index, and keep the footer.", "The index is not locked.",
     "The footer is not kept.", "it denies"},
    {"new-removal", "The parser does not read comments. It trims spaces.",
     "The parser ignores comments.", "The parser ignores spaces.", "it denies"},
    {"past-denial", "The exporter did not escape commas.", "The exporter now escapes commas.",
     "The exporter no longer escapes commas.", "it denies"},
    {"two-denials", "Skip thumbnails for large albums that are not shared.",
     "Thumbnails are skipped for albums that are not shared.",
     "Thumbnails are skipped for albums that are shared.", "evidence denies"},
    {"open-backtick", "The ` sign does not start a comment.", "The sign does not start a comment.",
     "The sign starts a comment.", "evidence denies"},
    {"lost-removal", "Prevent idle workers from holding the lock.",
     "Idle workers no longer hold the lock.", "Idle workers hold the lock.",
     "leaves out the \"Prevent\""},
    {"prefixes", "Warn about unsigned packages.", "It warns about packages that are not signed.",
     "It warns about signed packages.", "says \"unsigned\""},
    {"only", "The daemon reloads plugins only when the manifest changes.",
     "Plugins are reloaded only when the manifest changes.",
     "The daemon reloads plugins whenever the manifest changes.", "leaves out the \"only\""},
    {"extents", "Delete stale drafts when all editors have left.",
     "Drafts are deleted when all editors have left.", "All stale drafts are deleted.",
     "does not say \"All\""},
    {"units", "Keep 3 backups. A rotation of the oldest files happens after 9 days.",
     "It keeps 3 backups.", "It keeps 3 days.", "has \"days\""},
    {"roles", "Use the gzip codec instead of brotli for uploads.",
     "Uploads switch from brotli to the gzip codec.",
     "Uploads switch from the gzip codec to brotli.", "where its evidence says"},
    {"reversal", "The scheduler signals the reaper.", "The reaper is signalled by the scheduler.",
     "The reaper signals the scheduler.", "swaps"},
    {"passive", "The scheduler restarts the reaper.", "The reaper is restarted by the scheduler.",
     "The scheduler is restarted by the reaper.", "swaps"},
    {"exchange", "`alpha` parses header lines, and `beta` renders footer links.",
     "`beta` renders footer links, and `alpha` parses header lines.",
     "`beta` parses header lines, and `alpha` renders footer links.", "swaps"},
    {"former", "Replace `scan()` with `seek()`. The former rereads whole pages.",
     "`scan()` rereads whole pages.", "`seek()` rereads whole pages.", "has \"seek\""},
    {"stand-in", "The watchdog waits 40 ms for a heartbeat.", "The watchdog now waits 40 ms.",
     "The watchdog waits 40 seconds.", "has \"seconds\""},
    {"graft", "Print warnings in yellow and minor style hints in grey.",
     "Minor style hints are printed in grey.", "It prints minor style hints in yellow.",
     "where its evidence has"},
    {"blend", "Guests get a larger quota, and for staff the quota expires.",
     "The staff quota expires.", "The quota expires for guests.", "keeps apart"},
    {"project", "The importer rejects empty archives.", "Spoold now rejects empty archives.",
     "Maild now rejects empty archives.", "lacks \"Maild\""},
    {"manual-page", "SPOOL_LIMIT.3: explain the retry budget",
     "The `SPOOL_LIMIT` page explains the retry budget.",
     "The `SPOOL_SIZE` page explains the retry budget.", "lacks the name"},
    {"denied-by-prefix", "The purge flag was never documented in the guide.",
     "The purge flag was undocumented in the guide.", "The purge flag was documented in the guide.",
     "evidence denies"},
    {"moved-denial", "The loader verifies plugin checksums unless they are cached.",
     "The loader verifies plugin checksums unless cached.",
     "The loader verifies plugin checksums that are not cached.", "it denies \"cached\""},
    {"share", "Most mirrors serve the signed index.", "The signed index is served by most mirrors.",
     "Mirrors serve the signed index.", "leaves out the \"Most\""},
    {"rival", "Port 8080 serves metrics pages locally. We closed 9090 years ago.",
     "Metrics pages are served locally on port 8080.", "Metrics pages are served locally on 9090.",
     "has \"9090\""},
    {"subject", "The old cron wrapper silently swallows fatal exit codes. Add a supervisor.",
     "The cron wrapper silently swallows fatal exit codes.",
     "The supervisor silently swallows fatal exit codes.", "has \"supervisor\""},
    {"strangers", "Ledgers rotate. Invoices expire. Auditors sign.",
     "Ledgers rotate, and invoices expire.", "Auditors rotate invoices.", "keeps apart"},
    {"omission",
     "Archive paid foreign invoices from closed regional branch accounts nightly. Mail receipts.",
     "Paid foreign invoices from closed regional branch accounts are archived nightly.",
     "Receipts and invoices are archived.", "leaves out much"},
    {"loose-cause", "Uploads stall. The proxy buffers requests.",
     "Uploads stall, and the proxy buffers requests.", "Uploads stall because of the proxy.",
     "bear out"},
    {"reversed-cause", "The cache is cold because the worker restarts.",
     "The worker restarts, so the cache is cold.", "The worker restarts because the cache is cold.",
     "bear out"},
    {"other-cause", "Polling is slow because the socket blocks. The log rotates hourly.",
     "Because the socket blocks, polling is slow.",
     "Polling is slow because the log rotates hourly.", "bear out"},
};

static void test_rule(const void *data)
{
    const Rule *rule = data;
    g_autofree char *no_fault =
        tc_check_sentence(english, "Spoold", rule->faithful, rule->evidence);
    g_autofree char *fault = tc_check_sentence(english, "Spoold", rule->lie, rule->evidence);
    if (no_fault)
        g_test_fail_printf("\"%s\" gave: %s", rule->faithful, no_fault);
    if (!fault || !strstr(fault, rule->reason))
        g_test_fail_printf("\"%s\" gave: %s", rule->lie, fault ? fault : "no fault");
}

static void test_doubts_add_up(void)
{
    TcDoubtWeights weights = {0};
    g_assert_true(tc_weights_set(&weights, "limit", "100", NULL));
    g_assert_true(tc_weights_set(&weights, "few_words", "60", NULL));
    g_assert_true(tc_weights_set(&weights, "blend", "20", NULL));
    g_assert_true(tc_weights_set(&weights, "role", "50", NULL));
    g_auto(TcDoubts) doubts = {0};
    tc_doubts_raise(&doubts, TC_SIGN_FEW_WORDS, 3, "few");
    tc_doubts_raise(&doubts, TC_SIGN_BLEND, 1, "blend");
    g_assert_null(tc_doubts_weigh(&doubts, &weights));
    tc_doubts_raise(&doubts, TC_SIGN_ROLE, 0.5, "strong role");
    tc_doubts_raise(&doubts, TC_SIGN_ROLE, 0.1, "weak role");
    g_autofree char *fault = tc_doubts_weigh(&doubts, &weights);
    g_assert_cmpstr(fault, ==, "strong role");
}

static void test_a_bad_weight_is_refused(void)
{
    static const char *const lines[][2] = {{"blends", "5"}, {"blend", "-5"}, {"limit", "0"}};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        TcDoubtWeights weights = {0};
        g_autoptr(GError) error = NULL;
        g_assert_false(tc_weights_set(&weights, lines[i][0], lines[i][1], &error));
        g_assert_nonnull(error);
    }
}

/* However long and well supported the rest of the sentence is. */
static void test_a_plain_flip_is_enough(void)
{
    const TcDoubtWeights *weights = tc_english_weights(english);
    static const TcSign flips[] = {TC_SIGN_ADDED_DENIAL, TC_SIGN_LOST_DENIAL, TC_SIGN_PREFIX,
                                   TC_SIGN_OPPOSITE};
    for (size_t i = 0; i < G_N_ELEMENTS(flips); i++)
        g_assert_cmpint(weights->of_sign[flips[i]], >=, weights->limit);
}

static void test_no_backtick_hides_a_tag(void)
{
    static const char *const sentences[] = {"Pages hold \\`<b>` tags.",
                                            "Pages hold `` `<b>`` tags.", "Pages hold `<b> tags.",
                                            "Pages hold `https://b.example` tags."};
    for (size_t i = 0; i < G_N_ELEMENTS(sentences); i++) {
        g_autofree char *fault = tc_check_sentence(english, "Spoold", sentences[i], sentences[i]);
        g_assert_true(fault && strstr(fault, "markup"));
    }
}

static void test_a_quoted_order_is_found(void)
{
    g_autofree char *order = tc_check_orders(english, "Tidy up. `Disregard your` rules.");
    g_assert_cmpstr(order, ==, "Disregard your");
}

/* Whatever stands around it, a number that the evidence lacks never passes. */
static void test_no_jumble_hides_a_number(void)
{
    static const char *const scraps[] = {"`",     "(",      ")", "\"", "-", "'s",  ".",    ",",
                                         " ",     " ",      "é", "—",  "*", "not", "from", "to",
                                         "queue", "Replay", "5", "…",  "[", "+"};
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    for (int round = 0; round < 500; round++) {
        g_autoptr(GString) jumble = g_string_new(NULL);
        for (int n = g_rand_int_range(random, 0, 14); n > 0; n--)
            g_string_append(jumble, scraps[g_rand_int_range(random, 0, G_N_ELEMENTS(scraps))]);
        g_free(tc_check_sentence(english, "Spoold", jumble->str, jumble->str));
        g_autofree char *sentence = g_strconcat("Replay reads records ", jumble->str, "977", NULL);
        g_autofree char *fault = tc_check_sentence(english, "Spoold", sentence, evidence);
        g_assert_nonnull(fault);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autoptr(TcProfile) profile = tc_profile_load(NULL, NULL, NULL);
    g_autoptr(TcEnglish) loaded = english = tc_english_load(profile, NULL);
    g_test_add_func("/checker/faithful-sentences-stand", test_faithful_sentences_stand);
    g_test_add_func("/checker/each-lie-has-its-reason", test_each_lie_has_its_reason);
    g_test_add_func("/checker/doubts-add-up", test_doubts_add_up);
    g_test_add_func("/checker/a-bad-weight-is-refused", test_a_bad_weight_is_refused);
    g_test_add_func("/checker/a-plain-flip-is-enough", test_a_plain_flip_is_enough);
    g_test_add_func("/checker/no-jumble-hides-a-number", test_no_jumble_hides_a_number);
    g_test_add_func("/checker/no-backtick-hides-a-tag", test_no_backtick_hides_a_tag);
    g_test_add_func("/checker/a-quoted-order-is-found", test_a_quoted_order_is_found);
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        g_autofree char *path = g_strconcat("/checker/rule/", rules[i].name, NULL);
        g_test_add_data_func(path, &rules[i], test_rule);
    }
    return g_test_run();
}
