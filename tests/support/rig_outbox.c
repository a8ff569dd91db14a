#include "tests/support/rig_outbox.h"

void rig_outbox_open(unsigned channels)
{
    rig.channels = channels;
    rig_restart_server(rig.path);
}

static List list_messages(bool only_queued)
{
    static const Index all_messages = {.table = &message_table};
    List rows = txn_list(rig_begin(ACTOR_OWNER), (Scan){.index = &all_messages});
    GPtrArray *copies = g_ptr_array_new();
    for (size_t i = 0; i < rows.count; i++) {
        Message *message = shape_copy(&message_shape, rows.items[i], rig.pool);
        message->row.site = RIG_SITE;
        if (!only_queued || message->state == MESSAGE_QUEUED)
            g_ptr_array_add(copies, message);
    }
    rig_end(rig.server);
    return shape_list(copies, rig.pool);
}

List rig_outbox_queued(void)
{
    return list_messages(true);
}

const Message *rig_outbox_get(Id id)
{
    List all = list_messages(false);
    for (size_t i = 0; i < all.count; i++)
        if (id_equal(((const Row *)all.items[i])->id, id))
            return all.items[i];
    g_error("there is no message %s", id_text(id).text);
}

Answer rig_outbox_run(const MutationType *type, const void *args)
{
    return rig_run(&(Mutation){.site = RIG_SITE,
                               .actor = ACTOR_OWNER,
                               .name = type->action.name,
                               .type = type,
                               .args = args,
                               .id = store_new_id(rig.server),
                               .pool = rig.pool});
}

const Message *rig_outbox_claim(Id id, Id address)
{
    Answer answer = rig_outbox_run(&message_claim, &(ClaimArgs){id, RIG_LEASE, address});
    return verdict_is_accepted(answer.verdict) ? rig_outbox_get(id) : NULL;
}

const Message *rig_outbox_report(OutcomeArgs outcome)
{
    g_assert_true(verdict_is_accepted(rig_outbox_run(&message_report, &outcome).verdict));
    return rig_outbox_get(outcome.id);
}

const Message *rig_outbox_mark(Id id, OutcomeKind kind)
{
    if (rig_outbox_get(id)->state == MESSAGE_QUEUED)
        g_assert_nonnull(rig_outbox_claim(id, ID_NONE));
    bool went = kind == OUTCOME_SENT || kind == OUTCOME_DELIVERED;
    return rig_outbox_report((OutcomeArgs){.id = id,
                                           .claim = rig_outbox_get(id)->claim,
                                           .kind = kind,
                                           .trouble = went ? NULL : "The provider had trouble"});
}

List rig_outbox_mark_queued(OutcomeKind kind)
{
    List queued = rig_outbox_queued();
    for (size_t i = 0; i < queued.count; i++)
        rig_outbox_mark(((const Row *)queued.items[i])->id, kind);
    return queued;
}
