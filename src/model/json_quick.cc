#include "model/json_scan.h"
#include "model/json_tape.h"

#include <simdjson.h>

namespace dom = simdjson::dom;

namespace
{

struct Copier {
    JsonTape *tape;
    bool may_have_nul;
    size_t groups;

    bool is_whole(std::string_view text) const
    {
        return !may_have_nul || text.find('\0') == text.npos;
    }

    bool end_group(size_t start, size_t count)
    {
        tape->nodes[start].count = count;
        tape->nodes[start].span = static_cast<uint32_t>(tape->count - start);
        return ++groups <= JSON_MAX_GROUPS && tape->count + groups <= JSON_MAX_VALUES;
    }

    bool copy_object(const char *name, dom::object object)
    {
        size_t start = tape->count, count = 0;
        json_tape_add(tape, name, JSON_OBJECT);
        for (dom::key_value_pair member : object) {
            if (!is_whole(member.key) || !copy(member.key.data(), member.value))
                return false;
            count++;
        }
        return end_group(start, count);
    }

    bool copy_list(const char *name, dom::array list)
    {
        size_t start = tape->count, count = 0;
        json_tape_add(tape, name, JSON_ARRAY);
        for (dom::element item : list) {
            if (!copy(nullptr, item))
                return false;
            count++;
        }
        return end_group(start, count);
    }

    /* The document ends each text in a NUL. */
    bool copy(const char *name, dom::element value)
    {
        switch (value.type()) {
        case dom::element_type::OBJECT:
            return copy_object(name, value.get_object().value_unsafe());
        case dom::element_type::ARRAY:
            return copy_list(name, value.get_array().value_unsafe());
        case dom::element_type::STRING:
            json_tape_add(tape, name, JSON_STRING)->text = value.get_c_str().value_unsafe();
            return is_whole(value.get_string().value_unsafe());
        case dom::element_type::INT64:
            json_tape_add(tape, name, JSON_INTEGER)->number = value.get_int64().value_unsafe();
            return true;
        case dom::element_type::DOUBLE:
            json_tape_add(tape, name, JSON_REAL)->real = value.get_double().value_unsafe();
            return true;
        case dom::element_type::BOOL:
            return json_tape_add(tape, name,
                                 value.get_bool().value_unsafe() ? JSON_TRUE : JSON_FALSE);
        case dom::element_type::NULL_VALUE:
            return json_tape_add(tape, name, JSON_NULL);
        default:
            return false;
        }
    }
};

} // namespace

bool json_quick_parse(JsonTape *tape, const char *text, size_t size)
{
    auto *document = new dom::document;
    tape->document = document;
    dom::parser parser;
    dom::element root;
    Copier copier = {tape, memchr(text, '\\', size) != nullptr, 0};
    return parser.parse_into_document(*document, text, size).get(root) == simdjson::SUCCESS &&
           copier.copy(nullptr, root);
}

void json_quick_free(void *document)
{
    delete static_cast<dom::document *>(document);
}
