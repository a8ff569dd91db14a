/* Mutations whose request body is a file. */
#pragma once

#include "model/action.h"
#include "model/json.h"

enum { UPLOAD_MAX_BYTES = 64 << 20 };

/* Reads the file and adds the arguments that it gives. Fails with ERROR_INPUT or ERROR_TOO_LARGE.
 */
typedef bool UploadReader(const char *media_type, const char *bytes, size_t size, json_t *args,
                          GError **error);

/* NULL when the mutation takes JSON arguments. */
UploadReader *upload_reader(const MutationType *type);

/* The arguments, in the pool, of a mutation that has a reader: `members`, such as "dry_run" or a
 * hall's "name", and what the file adds to them. A hall's file may be CSV or pretix's JSON. */
const void *upload_read_file(const MutationType *type, const char *path, json_t *members,
                             Pool *pool, GError **error);

/* The same, but it only adds to the members. */
bool upload_add_file(json_t *args, const MutationType *type, const char *path, GError **error);
