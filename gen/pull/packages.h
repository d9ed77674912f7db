/* Where the packages of a repository are, at its trunk's tip. */
#pragma once
#include "pull/source.h"

#define TC_PACKAGE_DEPTH 4

typedef struct {
    char *folder;         /* "crates/core" */
    bool has_manifest;    /* such as package.json or Cargo.toml, which gives the rest */
    char *name, *version; /* may be NULL */
    bool is_private;
} TcPackage;

/* A TcPackage for every folder that could be one. The caller unrefs the array. */
GPtrArray *tc_packages_find(const TcSource *source);

/* The version in the manifest of `folder`, or for NULL of the top; or NULL. The caller frees it. */
char *tc_package_version(const TcSource *source, const char *folder);

/* The package that tags of this name are for, or NULL. */
const TcPackage *tc_packages_named(const GPtrArray *packages, const char *name);
