#include "tests/screens/tours.h"

#define ONLINE LEG_ONLINE
#define MOVES LEG_MOVES

static const Leg till[] = {
    {"shows: move and scroll", "Down", 100, MOVES},
    {"shows: turn pages", "PgDn PgUp", 15, 0},
    {"shows: one day; past ones", "] ] Escape p p", 5, 0},
    {"shows: search", "/ t o u r Escape", 5, 0},
    {"films; help", "o Escape ? Escape", 8, 0},
    {"printer, and a setting", "F4 Down Up Enter Escape Escape", 5, 0},
    {"a kiosk's slip; cancel a show", "k a Escape x Escape", 5, 0},
    {"inbox: open", "i Escape i", 1, 0},
    {"inbox: move and scroll", "Down", 60, MOVES},
    {"inbox: settle", "Enter y", 10, 0},
    {"shift: open one", "Escape s o 5 0 Enter", 1, ONLINE},
    {"shift: the open one", "Escape s", 1, LEG_OFFLINE},
    {"shift: pay in", "+ 5 Enter a Enter", 5, 0},
    {"seats: open a map not yet read", "Escape End Enter=STAGE", 1, 0},
    {"seats: open another", "Escape / f i n a l Enter=STAGE", 1, 0},
    {"seats: move in the overview", "Right Down Left Up", 10, MOVES},
    {"seats: zoom", "+ + + - - -", 5, 0},
    {"seats: go to a seat", "~+ ~+ ~+ / 5 5 Space 9 Space 9 Enter", 1, 0},
    {"seats: move and scroll down", "Down", 60, MOVES},
    {"seats: move and scroll up", "Up", 60, MOVES},
    {"seats: move and scroll right", "Right", 80, MOVES},
    {"seats: move and scroll left", "Left", 80, MOVES},
    {"seats: next section", "Tab", 30, 0},
    {"seats: the best", "2=2_tickets 3=3_tickets", 15, 0},
    {"types; buyer; payment", "t Down Escape c b k Escape Escape", 4, 0},
    {"reserve", "r k Escape", 4, ONLINE},
    {"seats: sell", "2=2_tickets c Enter=Final: Enter", 15, 0},
    {"counter: open", "Escape / f a i r Enter", 1, 0},
    {"counter: sell", "2=2_tickets c Enter=Final: Enter", 10, 0},
    {"find: open", "Escape / f i n a l Enter=STAGE Escape f=No_name", 1, 0},
    {"find: move", "Down", 30, MOVES},
    {"order: open, name, close", "~Home Enter n k Escape Escape", 6, 0},
    {"order: exchange; refund", "Enter e Down Escape r Escape Escape", 4, ONLINE},
    {"exchange: the seats", "Enter e Enter=STAGE Right Left Escape Escape Escape", 3, ONLINE},
    {"find: type", "k a l BSpace BSpace BSpace", 6, 0},
    {"reports: open", "Escape r=Total", 1, 0},
    {"reports: each kind, of a day", "Tab=!Adding_up", 16, 0},
    {"reports: each kind, of a week",
     "~w Tab=!Adding_up Tab=!Adding_up Tab=!Adding_up "
     "Tab=!Adding_up Tab=!Adding_up Tab=!Adding_up Tab=!Adding_up Tab=!Adding_up",
     1, 0},
    {"reports: a key while adding up", "Tab", 16, 0},
    {"reports: dates", "d Escape", 4, 0},
    {"reports: export a week", "e=Saved_as Tab=!Adding_up", 3, 0},
    {"shift: cash up", "Escape s c 5 0 Enter ~y", 1, LEG_OFFLINE},
    {0},
};

#define TOPIC(name, key)                                                                           \
    {                                                                                              \
        "manage: " name, key "=!Reading Escape", 4, 0                                              \
    }

static const Leg manager[] = {
    {"manage: open", "m Escape m", 1, 0},
    {"manage: move", "Down", 20, MOVES},
    TOPIC("site", "e"),
    TOPIC("terminals", "t"),
    TOPIC("allotments", "a"),
    TOPIC("staff", "f"),
    TOPIC("tokens", "k"),
    TOPIC("shows", "s"),
    TOPIC("films", "n"),
    TOPIC("halls", "h"),
    TOPIC("prices", "p"),
    TOPIC("waiting rooms", "w"),
    TOPIC("tables", "b"),
    TOPIC("lots", "o"),
    TOPIC("bidders", "d"),
    TOPIC("recovery", "y"),
    TOPIC("stray cards", "z"),
    {"manage: open the lots", "o=!Reading", 1, 0},
    {"manage: move and scroll", "Down", 80, MOVES},
    {"manage: search", "/ 9 9 Enter=!Reading Escape", 1, 0},
    {"manage: a form", "s=!Reading a k Tab Tab Escape Escape", 4, ONLINE},
    {"manage: a new price list", "p=!Reading a k Enter=1_of_1", 1, ONLINE},
    {"manage: its grid", "Enter t Escape Escape", 4, ONLINE},
    {"manage: a secret", "Escape t=!Reading a k Enter=Copy Escape Escape", 1, ONLINE},
    {"audit: open", "u Escape u", 1, 0},
    {"audit: move and scroll", "Down", 80, MOVES},
    {"audit: export", "x=Saved_as", 1, 0},
    {"audit: search", "/ z z Enter=No_entries", 1, 0},
    {0},
};

static const Leg door[] = {
    {"door: type", "K BSpace", 20, 0},
    {"door: refuse a code", "A Enter B Enter", 10, 0},
    {"door: let in anyway", "C Enter F3 D Enter F3", 5, 0},
    {"door: choose shows", "F2 Down Space Space Enter", 6, 0},
    {"door: on-screen keys", "F5 k Escape", 6, 0},
    {"door: leave?", "Escape Escape", 6, 0},
    {0},
};

static const Leg stand[] = {
    {"stand: move and scroll", "Down", 60, MOVES},
    {"stand: turn pages", "PgDn PgUp", 15, 0},
    {"stand: move a party up", "+=Moved", 15, 0},
    {"party: open; edit", "Enter Escape e k Escape", 6, 0},
    {"party: choose a table", "s Right Down Escape", 6, 0},
    {"party: has left; undo", "l=Undo u=Undone", 8, 0},
    {"form: type, with a quote", "a k Right Left BSpace Escape", 6, 0},
    {"form: add a party", "a k Enter=Added", 12, 0},
    {"stand: find", "/ 4 2 Enter", 4, 0},
    {"floor: go there", "Tab", 1, 0},
    {"", "~Up", 20, 0},
    {"floor: move and scroll",
     "Down Down Down Down Down Down Down Down Down Down Down Down "
     "Up Up Up Up Up Up Up Up Up Up Up Up",
     2, MOVES},
    {"table: open", "Enter Escape", 8, 0},
    {"table: clean; undo", "c=cleaned u=Undone", 8, 0},
    {"tonight: open", "Tab t=!Reading Escape t=!Reading", 1, 0},
    {"tonight: move and scroll", "Down", 40, MOVES},
    {"report: open", "Escape r=Guests", 1, 0},
    {"report: another day; export", "Left Right=Guests e=Saved_as", 3, 0},
    {"settings; the door's code", "Escape o Down Escape d Escape ~Home", 1, 0},
    {0},
};

static const Leg desk[] = {
    {"board: move", "Down", 80, MOVES},
    {"board: turn pages", "PgDn PgUp", 15, 0},
    {"board: type a lot", "1 BSpace", 15, 0},
    {"board: closed lots; find", "Tab Tab / 9 Enter", 5, 0},
    {"board: bid", "2 Enter 7 Enter Enter", 10, 0},
    {"lot: open the long history", "~Home h Left", 8, 0},
    {"lot: turn pages", "h PgDn PgDn PgUp Down Left", 5, 0},
    {"display", "d Escape", 8, 0},
    {"forms: a lot; postponing", "n k Tab Escape p Escape", 5, ONLINE},
    {"board: export the results", "e=Saved_as", 1, 0},
    {"winners", "w=!Adding_up t=!Adding_up Escape", 5, 0},
    {"bidders: open; find", "b / 7 Enter", 1, 0},
    {"bidders: statement; code", "s=To_pay Escape c Escape", 5, 0},
    {"bidders: form; link", "n k Escape l Escape", 5, ONLINE},
    {"bidders: move", "Down", 60, MOVES},
    {0},
};

static const Leg kiosk[] = {
    {"kiosk: shows, by day", "1 Right Right Left Escape", 6, 0},
    {"kiosk: a show, and how many", "1 3=How_many + + -", 1, 0},
    {"kiosk: open the seats", "Enter Escape Enter", 1, 0},
    {"kiosk: zoom and move", "+ Right Left -", 8, 0},
    {"kiosk: the order", "Enter=Total Escape", 4, 0},
    {"kiosk: tickets or a slip", "Enter=Total y=Show_here s ~Right ~Enter", 1, 0},
    {"kiosk: collect", "2 K BSpace Escape", 5, 0},
    {"kiosk: join", "3 2 k Enter Enter=Done Enter", 8, 0},
    {"kiosk: lots, and one", "4 PgDn 1 Escape / 5 Escape Escape", 5, 0},
    {"kiosk: bid", "4 1 Enter Enter K Escape Escape Escape Escape", 4, ONLINE},
    {0},
};

const Leg *const tours[DUTIES] = {till, manager, door, stand, desk, kiosk};

const Leg tour_of_pin_pad[] = {
    {"PIN: type, sign in, lock", "2 4 6 8 Enter=!Locked C-l", 4, 0},
    {0},
};

const Leg tour_of_kiosk_staff[] = {
    {"kiosk: the staff's menu", "C-l 1 2 4 6 8 Enter=Staff_menu Enter", 3, 0},
    {0},
};

const Leg tour_of_card_reader[] = {
    {"card: ask, cancel", "1=1_ticket c r Enter=Present_card Escape=Not_paid Escape", 1, 0},
    {0},
};
