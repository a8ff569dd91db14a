-- Every table starts with site, version and id. Times are UTC milliseconds, money is in minor
-- units, truth is 0 or 1, and a list of seats is a JSON array. A table marked "clustered" has
-- small rows, which a store may keep inside the index of its key. It may add the columns marked
-- "covering" to an index, so that scans need not visit the rows. A key that starts with the id
-- keeps all sites' new rows on one page, but cannot list a site's rows quickly.

-- Sync

CREATE TABLE heads (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    history uuid, generation bigint NOT NULL, paused smallint NOT NULL DEFAULT 0, paused_at bigint,
    PRIMARY KEY (site, id)
) /* clustered */;

CREATE TABLE histories (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    last_version bigint NOT NULL,
    PRIMARY KEY (site, id)
) /* clustered */;

CREATE TABLE receipts (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    actor uuid, mutation uuid NOT NULL, name text NOT NULL, digest uuid NOT NULL,
    at bigint NOT NULL, pushed smallint NOT NULL, status bigint NOT NULL, body text NOT NULL,
    PRIMARY KEY (id, site)
);
CREATE INDEX receipts_changes ON receipts (site, actor, version, id) WHERE pushed = 1;

-- A terminal's own state; empty on the server

CREATE TABLE replicas (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    cursor text, synced_at bigint, skew bigint NOT NULL, queued_at bigint,
    watched bigint NOT NULL, watched_at bigint,
    PRIMARY KEY (site, id)
) /* clustered */;

CREATE TABLE horizons (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    at bigint, pruned smallint NOT NULL,
    PRIMARY KEY (site, id)
) /* clustered */;

CREATE TABLE queue (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    position bigint NOT NULL, name text NOT NULL, args text NOT NULL, made_at bigint NOT NULL,
    at bigint NOT NULL, sender uuid, answered smallint NOT NULL, included smallint NOT NULL,
    status bigint, personal smallint NOT NULL, staff uuid, approver uuid,
    PRIMARY KEY (site, id)
);
CREATE INDEX queue_open ON queue (site, position, id) WHERE answered + included < 2;
CREATE INDEX queue_unanswered ON queue (site, position, id) WHERE answered = 0;
CREATE INDEX queue_done ON queue (site, at, id) WHERE answered + included = 2;
CREATE INDEX queue_personal ON queue (site, made_at, id) WHERE personal = 1;

CREATE TABLE predictions (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    table_name text NOT NULL, target uuid NOT NULL, image text,
    PRIMARY KEY (site, id)
) /* clustered */;

-- Sites

CREATE TABLE sites (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    ticket_key bytea, code_key bytea,
    replica_days bigint NOT NULL, recopies bigint NOT NULL, founded_at bigint,
    name text NOT NULL, city text, timezone text NOT NULL, currency text NOT NULL, country text,
    allotment_seats bigint NOT NULL, allotment_shows bigint NOT NULL,
    day_ends_hour bigint NOT NULL, phone_days bigint NOT NULL, kiosk_idle_seconds bigint NOT NULL,
    listing text, public_sales text, public_joins text, city_key uuid, showing_until bigint,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX sites_changes ON sites (site, version, id);
CREATE INDEX sites_all ON sites (id);
CREATE INDEX sites_showing ON sites (showing_until, id)
    WHERE listing = 'public' AND showing_until IS NOT NULL;
CREATE INDEX sites_showing_in_city ON sites (city_key, showing_until, id)
    WHERE listing = 'public' AND showing_until IS NOT NULL;

CREATE TABLE terminals (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    name text NOT NULL, role text NOT NULL, state text NOT NULL, public_key bytea, seen_at bigint,
    till uuid,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX terminals_changes ON terminals (site, version, id);

CREATE TABLE tokens (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    name text NOT NULL, role text NOT NULL, kind text NOT NULL, terminal uuid, bidder uuid,
    expires_at bigint, revoked smallint NOT NULL,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX tokens_changes ON tokens (site, version, id);

CREATE TABLE inbox (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    kind text NOT NULL, terminal uuid, at bigint NOT NULL, message text NOT NULL,
    settled_at bigint, settled_by uuid,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX inbox_changes ON inbox (site, version, id);
CREATE INDEX inbox_open ON inbox (site, at, id) WHERE settled_at IS NULL;

-- Recovery

CREATE TABLE pauses (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    backup_at bigint, paused_at bigint NOT NULL, reopened_at bigint, cards_listed_at bigint,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX pauses_changes ON pauses (site, version, id);
CREATE INDEX pauses_open ON pauses (paused_at, id, site) WHERE reopened_at IS NULL;

CREATE TABLE strays (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    reference text NOT NULL, is_refund smallint NOT NULL, card uuid, order_id uuid,
    amount bigint NOT NULL, at bigint NOT NULL,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX strays_changes ON strays (site, version, id);

-- One row, whose site is ''.
CREATE TABLE clocks (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    trusted_at bigint, confirmed_at bigint, doubted smallint NOT NULL,
    PRIMARY KEY (site, id)
) /* clustered */;

-- Staff

CREATE TABLE staff (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    name text NOT NULL, supervisor smallint NOT NULL, retired smallint NOT NULL,
    wrong_tries bigint NOT NULL, locked_until bigint, pin_hash text,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX staff_changes ON staff (site, version, id);

CREATE TABLE tries (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    wrong bigint NOT NULL, paused_until bigint,
    PRIMARY KEY (site, id)
) /* clustered */;

CREATE TABLE audit (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    at bigint NOT NULL, terminal text, who text, approver text, action text NOT NULL,
    what text NOT NULL, accepted smallint NOT NULL, refusal text, recency bigint NOT NULL,
    PRIMARY KEY (site, id)
);
CREATE INDEX audit_changes ON audit (site, version, id);
CREATE INDEX audit_newest_first ON audit (site, recency, id);

-- The outbox

CREATE TABLE messages (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    channel text NOT NULL, topic text NOT NULL, subject uuid, recipient text, body text,
    reply_to text, state text NOT NULL, trouble text, stale_at bigint NOT NULL, sent_at bigint,
    due_at bigint, forget_at bigint, tidy_at bigint, to_phone smallint NOT NULL, claim uuid,
    tries bigint, attempt uuid, attempted_at bigint, provider_id text, address uuid,
    consent text, consent_at bigint, can_wait smallint NOT NULL, title text, also uuid,
    unvouched smallint NOT NULL, asks smallint NOT NULL, subscriber uuid, repeats bigint,
    only_reads smallint NOT NULL DEFAULT 0,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX messages_changes ON messages (site, version, id);
CREATE INDEX messages_due_sms ON messages (due_at, id, site)
    WHERE due_at IS NOT NULL AND channel = 'sms' AND can_wait = 0;
CREATE INDEX messages_due_pager ON messages (due_at, id, site)
    WHERE due_at IS NOT NULL AND channel = 'pager' AND can_wait = 0;
CREATE INDEX messages_due_events ON messages (due_at, id, site)
    WHERE due_at IS NOT NULL AND channel = 'events' AND can_wait = 0;
CREATE INDEX messages_later_sms ON messages (due_at, id, site)
    WHERE due_at IS NOT NULL AND channel = 'sms' AND can_wait = 1;
CREATE INDEX messages_later_pager ON messages (due_at, id, site)
    WHERE due_at IS NOT NULL AND channel = 'pager' AND can_wait = 1;
CREATE INDEX messages_due_mail ON messages (due_at, id, site)
    WHERE due_at IS NOT NULL AND channel = 'mail' AND can_wait = 0;
CREATE INDEX messages_later_mail ON messages (due_at, id, site)
    WHERE due_at IS NOT NULL AND channel = 'mail' AND can_wait = 1;
CREATE INDEX messages_due_push ON messages (due_at, id, site)
    WHERE due_at IS NOT NULL AND channel = 'push' AND can_wait = 0;
CREATE INDEX messages_later_push ON messages (due_at, id, site)
    WHERE due_at IS NOT NULL AND channel = 'push' AND can_wait = 1;
CREATE INDEX messages_due_cards ON messages (due_at, id, site)
    WHERE due_at IS NOT NULL AND channel = 'cards' AND can_wait = 0;
CREATE INDEX messages_later_cards ON messages (due_at, id, site)
    WHERE due_at IS NOT NULL AND channel = 'cards' AND can_wait = 1;
CREATE INDEX messages_untidy ON messages (tidy_at, id, site) WHERE tidy_at IS NOT NULL;
CREATE INDEX messages_by_address ON messages (address, attempted_at, id, site)
    WHERE address IS NOT NULL;
CREATE INDEX messages_unvouched ON messages (site, attempted_at, id)
    WHERE unvouched = 1 AND to_phone = 1 AND address IS NOT NULL;

CREATE TABLE subscribers (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    subscriptions text, forget_at bigint,
    PRIMARY KEY (site, id)
);
CREATE INDEX subscribers_due ON subscribers (forget_at, id, site) WHERE forget_at IS NOT NULL;

-- Tickets

CREATE TABLE halls (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    name text NOT NULL, seat_count bigint NOT NULL, standing bigint NOT NULL,
    wheelchair text NOT NULL, companion text NOT NULL, house text NOT NULL, replaced_by uuid,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX halls_changes ON halls (site, version, id);

CREATE TABLE plans (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    packed text NOT NULL,
    PRIMARY KEY (site, id)
);
CREATE INDEX plans_changes ON plans (site, version, id);

CREATE TABLE price_lists (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    name text NOT NULL, prices text NOT NULL, fee bigint NOT NULL, tax_rate bigint NOT NULL,
    tax text NOT NULL, is_default smallint NOT NULL,
    PRIMARY KEY (site, id)
);
CREATE INDEX price_lists_changes ON price_lists (site, version, id);

CREATE TABLE productions (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    title text NOT NULL, year bigint, code text, rating text, minutes bigint,
    identity uuid NOT NULL, showing_until bigint, title_key uuid NOT NULL,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX productions_changes ON productions (site, version, id);
CREATE INDEX productions_by_identity ON productions (site, identity, id);
CREATE INDEX productions_by_title ON productions (site, title_key, id);
CREATE INDEX productions_showing ON productions (site, showing_until, id);

CREATE TABLE shows (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    title text NOT NULL, starts_at bigint NOT NULL, price bigint NOT NULL, hall uuid,
    capacity bigint NOT NULL, hold_seconds bigint NOT NULL, sold bigint NOT NULL, price_list uuid,
    production uuid, cancelled_at bigint,
    deleted smallint NOT NULL, layout bigint NOT NULL, unstocked_until bigint,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX shows_changes ON shows (site, version, id);
CREATE INDEX shows_by_start ON shows (site, starts_at, id);
CREATE INDEX shows_of_production ON shows (site, production, starts_at, id)
    WHERE cancelled_at IS NULL;

CREATE TABLE vacated_slots (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    production uuid, hall uuid, starts_at bigint NOT NULL,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX vacated_slots_by_start ON vacated_slots (site, starts_at, id);

CREATE TABLE orders (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    show uuid NOT NULL, state text NOT NULL, seats text NOT NULL, quantity bigint NOT NULL,
    total bigint NOT NULL, tender text, seller uuid, expires_at bigint, sold_at bigint,
    lines text NOT NULL, name text, from_stock smallint NOT NULL DEFAULT 0, exchanged_from uuid,
    collected_at bigint, contact text, pass uuid, origin uuid,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX orders_changes ON orders (site, version, id);
CREATE INDEX orders_held ON orders (expires_at, id, site) WHERE state = 'held';
-- With the show last, a commit's holds share a page. A scan passes over the site's other open holds.
CREATE INDEX orders_held_by_show ON orders (site, expires_at, id, show) WHERE state = 'held';
CREATE INDEX orders_sold ON orders (site, show, id) WHERE state = 'sold';
CREATE INDEX orders_by_pass ON orders (site, pass, id) WHERE pass IS NOT NULL;
CREATE INDEX orders_by_origin ON orders (site, origin, expires_at, id) WHERE origin IS NOT NULL;
CREATE INDEX orders_with_contact ON orders (site, show, id) WHERE contact IS NOT NULL;

CREATE TABLE order_words (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    order_id uuid NOT NULL, show uuid NOT NULL, word_key bigint,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX order_words_changes ON order_words (site, version, id);
CREATE INDEX order_words_by_key ON order_words (site, word_key, id /* covering
    , version, order_id, show -- */
) WHERE word_key IS NOT NULL;

CREATE TABLE erasures (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    due_at bigint,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX erasures_changes ON erasures (site, version, id);
CREATE INDEX erasures_due ON erasures (due_at, id, site) WHERE due_at IS NOT NULL;

CREATE TABLE cancellations (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    cancelled_by uuid, note text, due_at bigint, tickets bigint NOT NULL, amount bigint NOT NULL,
    texted bigint NOT NULL, untold bigint NOT NULL,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX cancellations_due ON cancellations (due_at, id, site) WHERE due_at IS NOT NULL;

-- A door's replica has no prices.
CREATE TABLE tickets (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    order_id uuid NOT NULL, show uuid NOT NULL, seat bigint, state text NOT NULL,
    type text NOT NULL, category text, price bigint, tax bigint, fee bigint,
    code text NOT NULL, code_key bigint NOT NULL,
    issue bigint NOT NULL, sold_at bigint NOT NULL, sold_by uuid, refunded_at bigint,
    refunded_by uuid, ending text, admitted_at bigint,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX tickets_changes ON tickets (site, version, id);
CREATE INDEX tickets_by_order ON tickets (site, order_id, id);
CREATE INDEX tickets_by_code ON tickets (site, code_key, id);
CREATE INDEX tickets_not_valid ON tickets (site, show, id) WHERE state <> 'valid';
-- The second guard against selling a seat twice, behind the rules.
CREATE UNIQUE INDEX tickets_seated ON tickets (site, show, /* covering
    state, -- */
seat) WHERE state = 'valid' AND seat IS NOT NULL;

CREATE TABLE payments (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    order_id uuid NOT NULL, tender text NOT NULL, amount bigint NOT NULL, reference text,
    at bigint NOT NULL, terminal uuid, staff uuid, shift uuid, due_at bigint,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX payments_changes ON payments (site, version, id);
CREATE INDEX payments_by_order ON payments (site, order_id, id);

CREATE TABLE drawers (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    shift uuid, latest uuid, closed_at bigint,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX drawers_changes ON drawers (site, version, id);

CREATE TABLE allotments (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    show uuid NOT NULL, terminal uuid NOT NULL, state text NOT NULL, seats text NOT NULL,
    quantity bigint NOT NULL, automatic smallint NOT NULL, recalled smallint NOT NULL,
    slip_until bigint,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX allotments_changes ON allotments (site, version, id);
CREATE INDEX allotments_by_show ON allotments (site, show, id);
CREATE INDEX allotments_open ON allotments (site, id) WHERE state = 'open';

-- Waiting rooms

CREATE TABLE rooms (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    opens_at bigint, admit_per_second bigint NOT NULL, ticket_limit bigint NOT NULL,
    pass_seconds bigint NOT NULL, paused smallint NOT NULL, closed smallint NOT NULL,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX rooms_changes ON rooms (site, version, id);

CREATE TABLE lines (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    joined bigint NOT NULL, early bigint NOT NULL, admitted bigint NOT NULL,
    spent_until bigint NOT NULL, draws text NOT NULL, waves text NOT NULL,
    PRIMARY KEY (site, id)
);
CREATE INDEX lines_changes ON lines (site, version, id);

CREATE TABLE entrants (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    number bigint NOT NULL, forget_at bigint NOT NULL,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX entrants_due ON entrants (forget_at, id, site);

-- Guests' orders

CREATE TABLE order_links (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    order_id uuid NOT NULL, replaced_by uuid,
    PRIMARY KEY (site, id)
) /* clustered */;

-- Kiosks

CREATE TABLE kiosk_holds (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    order_id uuid NOT NULL,
    PRIMARY KEY (site, id)
) /* clustered */;

-- Cards

CREATE TABLE cards (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    kind text NOT NULL, state text NOT NULL, order_id uuid NOT NULL, amount bigint NOT NULL,
    currency text NOT NULL, payments text, reason text, trouble text, intent text, reader text,
    url text, at bigint NOT NULL, sold_at bigint, seller uuid, terminal uuid, staff uuid,
    shift uuid, unseen smallint NOT NULL, step text, serial bigint, keyed_at bigint,
    doubted_at bigint, setbacks bigint, on_reader smallint NOT NULL, title text, success_url text,
    cancel_url text, session text, cursor text,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX cards_changes ON cards (site, version, id);
CREATE INDEX cards_by_order ON cards (site, order_id, id);
CREATE INDEX cards_at_readers ON cards (site, id) WHERE reader IS NOT NULL;
CREATE INDEX cards_unseen ON cards (site, terminal, id) WHERE unseen = 1;
CREATE INDEX payments_due ON payments (due_at, id, site) WHERE due_at IS NOT NULL;

CREATE TABLE readers (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    reader text,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX readers_changes ON readers (site, version, id);

-- The door

CREATE TABLE old_codes (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    ticket uuid NOT NULL, show uuid NOT NULL, issue bigint NOT NULL, ended_at bigint NOT NULL,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX old_codes_changes ON old_codes (site, version, id);

CREATE TABLE admissions (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    show uuid NOT NULL, issue bigint NOT NULL, signer uuid, at bigint NOT NULL, door uuid,
    check_at bigint,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX admissions_changes ON admissions (site, version, id);
CREATE INDEX admissions_due ON admissions (check_at, id, site) WHERE check_at IS NOT NULL;

CREATE TABLE turnouts (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    admitted bigint NOT NULL,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX turnouts_changes ON turnouts (site, version, id);


-- Takings

CREATE TABLE shifts (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    terminal uuid NOT NULL, opened_at bigint NOT NULL, opened_by uuid,
    opening_float bigint NOT NULL, moves text NOT NULL, closed_at bigint, closed_by uuid,
    counted bigint, forced smallint NOT NULL,
    PRIMARY KEY (site, id)
);
CREATE INDEX shifts_changes ON shifts (site, version, id);
CREATE INDEX shifts_by_start ON shifts (site, opened_at, id);
CREATE INDEX tickets_sold ON tickets (site, sold_at, id);
CREATE INDEX tickets_refunded ON tickets (site, refunded_at, id) WHERE refunded_at IS NOT NULL;
CREATE INDEX tickets_by_show ON tickets (site, show, id);
CREATE INDEX payments_by_time ON payments (site, at, id);
CREATE INDEX payments_by_shift ON payments (site, shift, id) WHERE shift IS NOT NULL;

-- Waitlists

CREATE TABLE waitlists (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    paging text, self_service text, hours text, pad_minutes bigint, repage_seconds bigint,
    no_show_seconds bigint, stay_minutes bigint, stay_extra_minutes bigint,
    cleaning_minutes bigint, gap_minutes bigint, text_joined text, text_no_table text,
    text_paged text, text_paged_again text, text_withdrawn text, sweep_at bigint,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX waitlists_due ON waitlists (sweep_at, id, site) WHERE sweep_at IS NOT NULL;

CREATE TABLE dining_tables (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    name text NOT NULL, capacity bigint NOT NULL, min_size bigint NOT NULL, section text,
    features text, joins text, x bigint NOT NULL, y bigint NOT NULL, state text NOT NULL,
    party uuid, last_party uuid, since bigint NOT NULL, changed_by uuid, removed smallint NOT NULL,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX dining_tables_changes ON dining_tables (site, version, id);

CREATE TABLE parties (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    name text NOT NULL, size bigint NOT NULL, pager text, notes text, wish text,
    state text NOT NULL, joined_at bigint NOT NULL, walk_in smallint NOT NULL,
    quote_minutes bigint, quote_low bigint, quote_high bigint, paged_at bigint,
    pages bigint NOT NULL, coming smallint NOT NULL, due_at bigint, seated_at bigint,
    table_names text, ended_at bigint, step text NOT NULL, stepped_at bigint NOT NULL,
    stepped_by uuid, automatic smallint NOT NULL, phone text, said text, rank bigint NOT NULL,
    message uuid, wake_at bigint,
    PRIMARY KEY (id, site)
);
CREATE INDEX parties_changes ON parties (site, version, id);
CREATE INDEX parties_live ON parties (site, rank, id /* covering
    , version, size, wish, state, joined_at, paged_at, coming, seated_at, table_names, ended_at -- */
) WHERE ended_at IS NULL;
CREATE INDEX parties_ended ON parties (site, joined_at, id) WHERE ended_at IS NOT NULL;
CREATE INDEX parties_with_phone ON parties (site, joined_at, id)
    WHERE ended_at IS NOT NULL AND coalesce(phone, said) IS NOT NULL;
CREATE INDEX parties_due ON parties (wake_at, id, site) WHERE wake_at IS NOT NULL;

CREATE TABLE habits (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    kind text NOT NULL, size bigint NOT NULL, weight bigint NOT NULL, total bigint NOT NULL,
    squares bigint NOT NULL,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX habits_changes ON habits (site, version, id);

CREATE TABLE stands (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    seen_at bigint NOT NULL,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX stands_changes ON stands (site, version, id);

-- Auctions

CREATE TABLE counters (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    last_lot bigint NOT NULL, last_paddle bigint NOT NULL,
    PRIMARY KEY (site, id)
) /* clustered */;

CREATE TABLE bidders (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    paddle bigint NOT NULL, name text NOT NULL, retired smallint NOT NULL, contact text,
    token uuid, notice uuid, code text, code_key uuid,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX bidders_changes ON bidders (site, version, id);
CREATE INDEX bidders_by_code ON bidders (site, code_key, id);
CREATE INDEX bidders_by_paddle ON bidders (site, paddle, id /* covering
    , retired -- */
);

CREATE TABLE lots (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    number bigint NOT NULL, title text NOT NULL, description text,
    starting_price bigint NOT NULL, ends_at bigint NOT NULL, bidding text NOT NULL,
    increments text NOT NULL, step bigint, soft_close_seconds bigint NOT NULL,
    soft_close_cap_seconds bigint NOT NULL, latest_end bigint NOT NULL, seller uuid,
    state text NOT NULL, outcome text, closed_at bigint, price bigint NOT NULL,
    minimum bigint NOT NULL, bid_count bigint NOT NULL, last_bid_at bigint, leader uuid,
    leader_paddle bigint, winner uuid, winner_paddle bigint, below_reserve smallint NOT NULL,
    reserve bigint, leader_maximum bigint, runner_up_maximum bigint, last_bid bigint NOT NULL,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX lots_changes ON lots (site, version, id);
CREATE INDEX lots_by_number ON lots (site, number, id /* covering
    , state -- */
);
CREATE INDEX lots_open ON lots (site, ends_at, id) WHERE state = 'open';
CREATE INDEX lots_closed ON lots (site, closed_at, id) WHERE state = 'closed';
CREATE INDEX lots_due ON lots (ends_at, id, site) WHERE state = 'open';
CREATE INDEX lots_by_leader ON lots (site, leader, number, id) WHERE leader IS NOT NULL;
CREATE INDEX lots_by_seller ON lots (site, seller, number, id) WHERE seller IS NOT NULL;

CREATE TABLE bids (
    site text NOT NULL, version bigint NOT NULL, id uuid NOT NULL,
    lot uuid NOT NULL, number bigint NOT NULL, bidder uuid NOT NULL, paddle bigint NOT NULL,
    amount bigint NOT NULL, at bigint NOT NULL, state text NOT NULL, price bigint,
    took_lead smallint NOT NULL, entered_by uuid, void_reason text, voided_by uuid,
    PRIMARY KEY (site, id)
) /* clustered */;
CREATE INDEX bids_changes ON bids (site, version, id);
CREATE INDEX bids_by_lot ON bids (site, lot, number, id);
CREATE INDEX bids_by_bidder ON bids (site, bidder, at, id);
