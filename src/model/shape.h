/* A Shape describes a C struct: a row, the arguments of a mutation, an answer. SQL, JSON, checks of
 * input and who sees which column all follow from it. A zeroed time, id, text or Bytes is null. */
#pragma once

#include "base/secret.h"
#include "model/role.h"

#include <stddef.h>

typedef struct {
    const int32_t *at;
    size_t count;
} Seats;

typedef struct {
    const void **items;
    size_t count;
} List;

typedef enum {
    FIELD_INT,   /* int64_t */
    FIELD_BOOL,  /* bool */
    FIELD_TIME,  /* Time */
    FIELD_ID,    /* Id */
    FIELD_TEXT,  /* const char *, one line of UTF-8 */
    FIELD_ENUM,  /* a C enum, stored and sent by name; null if the first name is "" */
    FIELD_SEATS, /* Seats */
    FIELD_BYTES, /* Bytes */
    FIELD_JSON,  /* const char * that holds JSON, sent as that value */
    FIELD_LIST,  /* List of structs of `shape`, or of texts when there is none */
} FieldKind;

/* A FIELD_INT that is null. */
#define INT_NONE INT64_MIN

typedef struct Shape Shape;

typedef struct {
    const char *name;
    FieldKind kind;
    size_t offset;
    const char *const *names; /* of an enum's values, ending in NULL */
    const Shape *shape;
    const struct Table
        *names_row_of; /* lets a batch fetch the rows that its arguments name at once */
    RoleSet hidden_from;

    /* `required` holds for all JSON; the rest for input only. The bounds are on a number, or on a
     * length in characters or items. */
    bool required;
    int64_t min, max;
    int64_t fallback; /* a number that is not given; without one it is INT_NONE */
} Field;

struct Shape {
    size_t size;
    const Shape *base; /* of a struct that this one starts with */
    const Field *fields;
    size_t count;
};

#define FIELD(Type, member, KIND, ...)                                                             \
    {                                                                                              \
        .name = #member, .kind = FIELD_##KIND, .offset = offsetof(Type, member), __VA_ARGS__       \
    }
#define SHAPE(Type, list, ...)                                                                     \
    {                                                                                              \
        .size = sizeof(Type), .fields = list, .count = G_N_ELEMENTS(list), __VA_ARGS__             \
    }

/* Marks an argument, such as a phone number, that digests leave out and old queues lose. */
#define PERSONAL .hidden_from = ROLE_SET(ROLE_ARCHIVE)

/* The member that a field describes. */
#define FIELD_AT(Type, value, field) (*(Type *)((char *)(value) + (field)->offset))

/* Arguments that are only an id, and none at all. */
typedef struct {
    Id id;
} ById;

extern const Shape shape_by_id, shape_empty;

const Field *shape_field(const Shape *shape, const char *name);

/* Of the member that it describes. */
size_t shape_field_size(const Field *field);

/* A copy of the struct and of all that it points to. */
void *shape_copy(const Shape *shape, const void *value, Pool *pool);

/* The value of an enum field that has this name, or -1. */
int shape_enum_value(const Field *field, const char *name);

/* Takes over the array, whose items the pool must own already. */
List shape_list(GPtrArray *items, Pool *pool);

/* For qsort() on seats. */
int shape_compare_seats(const void *a, const void *b);

bool shape_is_null(const Field *field, const void *value);

/* Whether a PERSONAL field has a value. */
bool shape_has_personal(const Shape *shape, const void *value);

/* Copies the fields that are not null in `given`. An empty text makes its field null. */
void shape_patch(const Shape *shape, void *value, const void *given);
