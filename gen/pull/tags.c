#include "pull/tags.h"
#include "base/notice.h"
#include "base/path.h"
#include "base/pattern.h"
#include "history/tags.h"
#include "pull/packages.h"

#define MAX_TAGS_EXPLAINED 3

/* "" for the project's own tags, else the name of the package that a tag belongs to. */
static const char *family_of(const TcSource *source, const TcVersion *version)
{
    static const char *const plain[] = {"release", "releases", "rel", "version", "ver", "r", NULL};
    const char *project = tc_history_origin(source->history)->name;
    bool own = !version || g_strv_contains(plain, version->name) ||
               g_ascii_strcasecmp(tc_path_name(version->name), project) == 0;
    return own ? "" : version->name;
}

TcTag *tc_tag_new(const TcSource *source, const char *name, bool is_tag)
{
    TcTag *tag = g_new0(TcTag, 1);
    tag->name = g_strdup(name);
    if (is_tag) {
        tag->version = tc_version_parse(name);
        bool own = tag->version && !*family_of(source, tag->version);
        tag->label = g_strdup(own ? tag->version->label : name);
    }
    return tag;
}

TcTag *tc_tag_read(const TcSource *source, const char *name)
{
    g_autoptr(TcTag) tag = tc_tag_new(source, name, true);
    return tc_history_read_tag(source->history, name, tag->sha, &tag->time) ? g_steal_pointer(&tag)
                                                                            : NULL;
}

void tc_tag_free(TcTag *tag)
{
    if (!tag)
        return;
    g_free(tag->name);
    g_free(tag->label);
    tc_version_free(tag->version);
    g_free(tag);
}

static void free_series(void *data)
{
    TcSeries *series = data;
    g_free(series->package);
    g_free(series->folder);
    g_strfreev(series->others);
    g_free(series->prefix);
    g_ptr_array_unref(series->releases);
    g_ptr_array_unref(series->tags);
    g_free(series);
}

static TcSeries *add_series(GPtrArray *list, const char *package)
{
    TcSeries *series = g_new0(TcSeries, 1);
    series->package = g_strdup(package);
    series->tags = g_ptr_array_new_with_free_func((GDestroyNotify)tc_tag_free);
    series->releases = g_ptr_array_new();
    g_ptr_array_add(list, series);
    return series;
}

static TcSeries *series_of_family(GPtrArray *list, const char *family)
{
    for (guint i = 1; *family && i < list->len; i++)
        if (g_str_equal(((TcSeries *)list->pdata[i])->package, family))
            return list->pdata[i];
    return *family ? add_series(list, family) : list->pdata[0];
}

/* The first and the last in time of a series' tags that spell a version. */
typedef struct {
    const TcTag *first, *last;
    bool has_final;
} Span;

static Span span_of(const TcSeries *series)
{
    Span span = {0};
    for (guint i = 0; i < series->tags->len; i++) {
        const TcTag *tag = series->tags->pdata[i];
        if (!tag->version)
            continue;
        span.first = !span.first || tag->time < span.first->time ? tag : span.first;
        span.last = !span.last || tag->time >= span.last->time ? tag : span.last;
        span.has_final |= !tag->version->pre_release;
    }
    return span;
}

static bool leads_to(const TcTag *last, const TcTag *next)
{
    return last->time < next->time && tc_version_order(last->version, next->version) < 0 &&
           next->version->numbers[0] <= last->version->numbers[0] + 1;
}

/* A project that changed how it spells its tags counts on where it stopped. */
static bool is_respelling(const TcSeries *own, const TcSeries *other)
{
    Span ours = span_of(own);
    Span theirs = span_of(other);
    return !other->folder && theirs.has_final &&
           (!ours.first || leads_to(theirs.last, ours.first) || leads_to(ours.last, theirs.first));
}

static int compare_sizes(gconstpointer a, gconstpointer b)
{
    const TcSeries *one = *(TcSeries *const *)a;
    const TcSeries *other = *(TcSeries *const *)b;
    if (!one->package || !other->package)
        return !other->package - !one->package;
    return (int)other->tags->len - (int)one->tags->len;
}

/* The package in a folder that bears the project's name, where others have tags of their own. */
static const TcPackage *namesake_of(const TcSource *source, const GPtrArray *list,
                                    const GPtrArray *packages)
{
    bool has_others = false;
    for (guint i = 1; i < list->len; i++)
        has_others |= ((const TcSeries *)list->pdata[i])->folder != NULL;
    const TcPackage *package =
        has_others ? tc_packages_named(packages, tc_history_origin(source->history)->name) : NULL;
    return package && package->has_manifest &&
                   tc_series_holding(list, package->folder) == list->pdata[0]
               ? package
               : NULL;
}

/* A package that has since taken the project's own version is released with that. */
static GStrv folders_of_others(const GPtrArray *list, const GPtrArray *packages)
{
    const TcTag *own = span_of(list->pdata[0]).last;
    g_autoptr(GStrvBuilder) folders = g_strv_builder_new();
    guint count = 0;
    for (guint i = 1; own && i < list->len; i++) {
        const TcSeries *series = list->pdata[i];
        const TcPackage *package = tc_packages_named(packages, series->package);
        Span span = span_of(series);
        if (!package || !package->has_manifest || !span.has_final ||
            (g_strcmp0(package->version, own->version->label) == 0 &&
             !g_str_equal(package->version, span.last->version->label)))
            continue;
        g_strv_builder_add(folders, package->folder);
        count++;
    }
    return count > 0 ? g_strv_builder_end(folders) : NULL;
}

static void place_packages(const TcSource *source, GPtrArray *list)
{
    TcSeries *own = list->pdata[0];
    g_autoptr(GPtrArray) packages = tc_packages_find(source);
    for (guint i = 1; i < list->len; i++) {
        TcSeries *series = list->pdata[i];
        const TcPackage *package = tc_packages_named(packages, series->package);
        series->folder = package ? g_strdup(package->folder) : NULL;
    }
    g_ptr_array_sort(list, compare_sizes);
    for (guint i = 1; i < list->len; i++) {
        TcSeries *series = list->pdata[i];
        if (!is_respelling(own, series))
            continue;
        while (series->tags->len > 0)
            g_ptr_array_add(own->tags, g_ptr_array_steal_index(series->tags, 0));
        g_ptr_array_remove_index(list, i);
        i = 0;
    }
    /* lark-v1.0.0 beside lark-ui-v3.0.0 is one package's tag, also in a repository named lark. */
    const TcTag *last = span_of(own).last;
    const TcPackage *namesake = namesake_of(source, list, packages);
    if (namesake && last && tc_packages_named(packages, last->version->name) == namesake)
        own->folder = g_strdup(namesake->folder);
    own->others = folders_of_others(list, packages);
}

/* Why a tag that spells a version is still no release, or NULL. */
static const char *objection(const TcSeries *series, const TcTag *tag, bool is_trial)
{
    if (is_trial)
        return "it is a trial, beside the project's own tags";
    bool is_suspect = tag->version->number_count == 1 || tag->version->pre_release;
    for (guint i = 0; is_suspect && i < series->tags->len; i++) {
        const TcTag *other = series->tags->pdata[i];
        if (tag->version->number_count == 1 && other->version->number_count > 1 &&
            !tc_version_opens_with_day(tag->version))
            return "it names a whole series";
        int order = tc_version_compare(tag->version, other->version);
        if (tag->version->pre_release && !other->version->pre_release &&
            other->version->number_count > 1 &&
            (order == 0 || (order < 0 && other->time >= tag->time)))
            return "its final version is out";
    }
    return NULL;
}

static bool outranks(const TcTag *one, const TcTag *other)
{
    if (!one->version || !other->version)
        return one->version != NULL;
    if (one->version->pre_release != other->version->pre_release)
        return !one->version->pre_release;
    int order = tc_version_order(one->version, other->version);
    return order != 0 ? order > 0 : one->version->number_count >= other->version->number_count;
}

static void choose_releases(TcSeries *series, bool takes_all, bool is_trial, guint *objections)
{
    g_autoptr(GHashTable) best = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < series->tags->len; i++) {
        TcTag *tag = series->tags->pdata[i];
        const char *why = takes_all ? NULL : objection(series, tag, is_trial);
        const TcTag *rival = g_hash_table_lookup(best, tag->sha);
        if (why && ++*objections <= MAX_TAGS_EXPLAINED)
            tc_detail("Tag %s is no release: %s.", tag->name, why);
        if (!why && (!rival || outranks(tag, rival)))
            g_hash_table_insert(best, tag->sha, tag);
    }
    for (guint i = 0; i < series->tags->len; i++) {
        TcTag *tag = series->tags->pdata[i];
        if (g_hash_table_lookup(best, tag->sha) == tag)
            g_ptr_array_add(series->releases, tag);
    }
    const TcTag *last = span_of(series).last;
    series->prefix = g_strdup(last ? last->version->prefix : "v");
}

GPtrArray *tc_series_list(const TcSource *source, GError **error)
{
    const char *configured = source->config->source.releases;
    g_autoptr(GRegex) pattern = configured ? tc_pattern_new(configured, 0, error) : NULL;
    if (configured && !pattern)
        return NULL;
    g_autoptr(GPtrArray) names = tc_history_tags(source->history);

    GPtrArray *list = g_ptr_array_new_with_free_func(free_series);
    const TcSeries *own = add_series(list, NULL);
    guint matched = 0;
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autoptr(TcVersion) version = pattern ? NULL : tc_version_parse(name);
        bool matches = pattern ? tc_pattern_matches(pattern, name) : version != NULL;
        matched += matches;
        TcTag *tag = matches ? tc_tag_read(source, name) : NULL;
        if (tag)
            g_ptr_array_add(series_of_family(list, family_of(source, tag->version))->tags, tag);
    }
    if (pattern && names->len > 0 && matched == 0)
        tc_warn_once("releases = %s matches no tag, such as %s", configured,
                     (const char *)names->pdata[names->len - 1]);
    if (list->len > 1)
        place_packages(source, list);
    guint objections = 0;
    for (guint i = 0; i < list->len; i++) {
        TcSeries *series = list->pdata[i];
        bool is_trial =
            i > 0 && own->tags->len > 0 && !series->folder && !span_of(series).has_final;
        choose_releases(series, pattern != NULL, is_trial, &objections);
        series->stem = i > 0 && !series->folder ? own : NULL;
    }
    if (objections > MAX_TAGS_EXPLAINED)
        tc_detail("Nor are %u more tags.", objections - MAX_TAGS_EXPLAINED);
    return list;
}

TcSeries *tc_series_spelt(const GPtrArray *list, const char *tag)
{
    g_autoptr(TcVersion) version = tc_version_parse(tag);
    for (guint i = 0; version && i < list->len; i++) {
        TcSeries *series = list->pdata[i];
        if (series->package && g_str_equal(series->package, version->name))
            return series;
        for (guint j = 0; !series->package && j < series->tags->len; j++) {
            const TcVersion *known = ((const TcTag *)series->tags->pdata[j])->version;
            if (known && g_str_equal(known->name, version->name))
                return series;
        }
    }
    return NULL;
}

TcSeries *tc_series_admit(GPtrArray *list, TcTag *tag)
{
    TcSeries *series = tc_series_spelt(list, tag->name);
    series = series ? series : list->pdata[0];
    for (guint i = series->releases->len; i-- > 0;)
        if (g_str_equal(((const TcTag *)series->releases->pdata[i])->sha, tag->sha))
            g_ptr_array_remove_index(series->releases, i);
    g_ptr_array_add(series->tags, tag);
    g_ptr_array_add(series->releases, tag);
    return series;
}

TcSeries *tc_series_holding(const GPtrArray *list, const char *path)
{
    TcSeries *best = list->pdata[0];
    for (guint i = 1; i < list->len; i++) {
        TcSeries *series = list->pdata[i];
        bool holds = series->folder ? tc_path_is_within(path, series->folder)
                                    : g_ascii_strcasecmp(tc_path_name(path), series->package) == 0;
        if (holds && (!best->package || !best->folder ||
                      (series->folder && tc_path_is_within(series->folder, best->folder))))
            best = series;
    }
    return best;
}

/* Such as packages/vite, whose tags are plain. */
static bool has_own_tags(const TcSource *source, const TcSeries *own, const TcPackage *package)
{
    const char *project = tc_history_origin(source->history)->name;
    const TcTag *last = span_of(own).last;
    return last && (g_ascii_strcasecmp(tc_path_name(package->folder), project) == 0 ||
                    (package->name && g_ascii_strcasecmp(package->name, project) == 0) ||
                    g_strcmp0(package->version, last->version->label) == 0);
}

void tc_series_place_own(const TcSource *source, GPtrArray *list)
{
    TcSeries *own = list->pdata[0];
    g_autoptr(GPtrArray) packages = tc_packages_find(source);
    const TcPackage *namesake = own->folder ? NULL : namesake_of(source, list, packages);
    /* Packages that are released in step share the plain tags. */
    for (guint i = 0; namesake && i < packages->len; i++) {
        const TcPackage *other = packages->pdata[i];
        if (other != namesake && other->version && tc_series_holding(list, other->folder) == own &&
            g_strcmp0(other->version, namesake->version) == 0)
            return;
    }
    if (namesake && own->tags->len > 0)
        own->folder = g_strdup(namesake->folder);
}

/* A series with a folder: one beside `folder` if there is any, which sets `is_beside`. */
static const TcSeries *model_for(const GPtrArray *list, const char *folder, bool *is_beside)
{
    const TcSeries *model = NULL;
    size_t parent = tc_path_name(folder) - folder;
    *is_beside = false;
    for (guint i = 1; i < list->len && !*is_beside; i++) {
        const TcSeries *series = list->pdata[i];
        if (!series->folder || series->tags->len == 0)
            continue;
        *is_beside = (size_t)(tc_path_name(series->folder) - series->folder) == parent &&
                     strncmp(series->folder, folder, parent) == 0;
        model = !model || *is_beside ? series : model;
    }
    return model;
}

/* "lark-net-v" for crates/net, where crates/core has "lark-core-v". */
static char *prefix_like(const TcSeries *model, const TcPackage *package)
{
    const char *after = model->prefix + MIN(strlen(model->package), strlen(model->prefix));
    const char *base = tc_path_name(model->folder);
    if (g_str_equal(model->package, model->folder))
        return g_strconcat(package->folder, after, NULL);
    bool ends_in_base = g_str_has_suffix(model->package, base);
    bool is_scoped = package->name && *package->name == '@' && *model->package != '@';
    if (package->name)
        return g_strconcat(is_scoped ? tc_path_name(package->name) : package->name, after, NULL);
    int shared = ends_in_base ? (int)(strlen(model->package) - strlen(base)) : 0;
    return g_strdup_printf("%.*s%s%s", shared, model->prefix, tc_path_name(package->folder), after);
}

void tc_series_add_untagged(const TcSource *source, GPtrArray *list, const char *const *asked)
{
    g_autoptr(GPtrArray) packages = list->len > 1 ? tc_packages_find(source) : g_ptr_array_new();
    const TcSeries *own = list->pdata[0];
    for (guint i = 0; i < packages->len; i++) {
        const TcPackage *package = packages->pdata[i];
        bool is_beside = false;
        const TcSeries *model = model_for(list, package->folder, &is_beside);
        bool is_asked = g_strv_contains(asked, package->folder);
        bool is_package =
            is_asked ? package->has_manifest ||
                           (is_beside && (strchr(package->folder, '/') || own->tags->len == 0))
                     : is_beside && package->has_manifest && !package->is_private;
        const TcSeries *holder = tc_series_holding(list, package->folder);
        if (!model || !is_package || holder != own || has_own_tags(source, own, package))
            continue;
        g_autofree char *prefix = prefix_like(model, package);
        g_autofree char *first = g_strconcat(prefix, "0.1.0", NULL);
        g_autoptr(TcVersion) version = tc_version_parse(first);
        TcSeries *series = add_series(list, version ? version->name : package->folder);
        series->folder = g_strdup(package->folder);
        series->prefix = g_steal_pointer(&prefix);
    }
}

void tc_series_remove(const TcSource *source, TcSeries *series, const GPtrArray *tags)
{
    if (tags->len == 0)
        return;
    bool is_trial = series->releases->len == 0;
    guint objections = MAX_TAGS_EXPLAINED;
    g_ptr_array_set_size(series->releases, 0);
    g_clear_pointer(&series->prefix, g_free);
    for (guint i = 0; i < tags->len; i++)
        g_ptr_array_remove(series->tags, tags->pdata[i]);
    choose_releases(series, source->config->source.releases != NULL, is_trial, &objections);
}
