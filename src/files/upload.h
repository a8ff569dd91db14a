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

/* Adds what a file gives to the arguments of a mutation that has a reader. A hall's file may be CSV
 * or pretix's JSON. Fails as the reader does, or because the file cannot be read. */
bool upload_add_file(json_t *args, const MutationType *type, const char *path, GError **error);
