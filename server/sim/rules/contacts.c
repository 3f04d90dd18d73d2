/*
 * `near`, `enter` and `leave`. The list of contacts says who was within reach of each hook when it
 * last looked. A hook looks again only where a body has moved or changed, unless its filter can
 * change by itself.
 */
#include "work.h"

/* By the hook's unit, which is zero for an area, then by hook, then by the one in reach. */
static uint64_t order_of(Contact contact)
{
    return (uint64_t)ref_slot(contact.self) << 40 | (uint64_t)contact.rule << 20 |
           ref_slot(contact.other);
}

static int compare_contacts(const void *a, const void *b)
{
    uint64_t left = order_of(*(const Contact *)a), right = order_of(*(const Contact *)b);
    return (left > right) - (left < right);
}

static bool changes_by_itself(const SimFilter *filter)
{
    return filter && (filter->has_health || filter->has_view);
}

static bool is_area_hook(const SimHook *hook)
{
    return hook && (hook->event == SIM_ON_ENTER || hook->event == SIM_ON_LEAVE);
}

void contacts_rebuild(Rules *rules)
{
    const SimLanguage *language = &rules->defs->language;
    RulesWork *work = rules->work;
    for (uint32_t rule = 1; rule < language->rules.count; rule++) {
        const SimHook *hook = language->rules.items[rule].hook;
        if (is_area_hook(hook)) {
            ARRAY_PUSH(&work->area_rules, rule);
        } else if (hook && hook->event == SIM_ON_NEAR) {
            work->widest_near = float_max(work->widest_near, hook->by->within);
            work->near_always |= changes_by_itself(hook->by) || changes_by_itself(hook->units);
        }
    }
    if (rules->contacts.count > 1) {
        qsort(rules->contacts.items, rules->contacts.count, sizeof(Contact), compare_contacts);
    }
}

static bool list_has(SimHooks hooks, const SimHook *hook)
{
    return hooks.count > 0 && hook->rule >= hooks.items[0].rule &&
           hook->rule <= hooks.items[hooks.count - 1].rule;
}

/* Whether the unit can be the hook's $self. */
static bool is_bearer(const Rules *rules, const SimHook *hook, SimSlot slot)
{
    if (hook->owner == SIM_OF_MATCH) {
        RuleContext context = context_of(party_of(rules->crowd, slot), NOBODY);
        return !hook->units || filter_meets_unit(rules->crowd, hook->units, &context, slot);
    }
    EACH_STATUS(node, rules->stats, slot)
    {
        if (list_has(rules->defs->language.statuses.items[node->status].hooks, hook)) {
            return true;
        }
    }
    return list_has(unit_hooks(rules->stats, slot), hook);
}

/* One pass, which copies the old list to a new one as it goes. */
typedef struct ContactPass {
    Rules *rules;
    uint32_t next_old;
    const SimHook *hook;
    SimSlot self;
} ContactPass;

static void keep_until(ContactPass *pass, uint64_t order)
{
    Rules *rules = pass->rules;
    for (; pass->next_old < rules->contacts.count; pass->next_old++) {
        Contact old = rules->contacts.items[pass->next_old];
        if (order_of(old) >= order) {
            return;
        }
        SimSlot self = unit_if_alive(rules->core, old.self);
        if (!old.self || (self && unit_is_hooked(rules, self, SIM_ON_NEAR))) {
            ARRAY_PUSH(&rules->work->contacts, old);
        }
    }
}

static bool note_found(void *data, SimSlot slot)
{
    ContactPass *pass = data;
    RulesWork *work = pass->rules->work;
    if (pass->self ? slot != pass->self : is_bearer(pass->rules, pass->hook, slot)) {
        ARRAY_PUSH(&work->keys, slot);
    }
    return !pass->self || work->keys.count < MAX_CONTACTS;
}

static void trigger(const ContactPass *pass, SimSlot slot)
{
    Party found = rules_party(pass->rules, slot);
    RuleContext context = pass->self ? context_of(rules_party(pass->rules, pass->self), found)
                                     : context_of(found, NOBODY);
    hook_trigger(pass->rules, pass->hook, &context);
}

/* Passes the old contacts of this hook that come before `order`. They are no longer found. */
static void drop_until(ContactPass *pass, uint64_t order)
{
    Rules *rules = pass->rules;
    RuleContext nobody = context_of(NOBODY, NOBODY);
    for (; pass->next_old < rules->contacts.count &&
           order_of(rules->contacts.items[pass->next_old]) < order;
         pass->next_old++) {
        SimSlot slot = unit_if_alive(rules->core, rules->contacts.items[pass->next_old].other);
        if (slot && pass->hook->event == SIM_ON_LEAVE &&
            !filter_meets_unit(rules->crowd, pass->hook->by, &nobody, slot) &&
            is_bearer(rules, pass->hook, slot)) {
            trigger(pass, slot);
        }
    }
}

static void look(ContactPass *pass, const SimHook *hook)
{
    Rules *rules = pass->rules;
    RulesWork *work = rules->work;
    Contact contact = {rules->core->units[pass->self].ref, .rule = hook->rule};
    uint64_t first = order_of(contact);
    pass->hook = hook;
    work->keys.count = 0;
    RuleContext context = context_of(party_of(rules->crowd, pass->self), NOBODY);
    filter_visit(rules->crowd, hook->by, &context, note_found, pass);
    uint32_t count = work->keys.count;
    ARRAY_RESERVE(&work->keys, 2 * count + 1);
    sort_keys(work->keys.items, work->keys.items + count, count);
    for (uint32_t i = 0; i < count; i++) {
        SimSlot slot = (SimSlot)work->keys.items[i];
        contact.other = rules->core->units[slot].ref;
        drop_until(pass, order_of(contact));
        const Contact *old =
            pass->next_old < rules->contacts.count ? &rules->contacts.items[pass->next_old] : NULL;
        if (hook->event != SIM_ON_LEAVE && !(old && memcmp(old, &contact, sizeof contact) == 0)) {
            trigger(pass, slot);
        }
        pass->next_old += old && order_of(*old) == order_of(contact);
        ARRAY_PUSH(&work->contacts, contact);
    }
    drop_until(pass, first + (1 << 20));
}

static void look_at_areas(ContactPass *pass)
{
    Rules *rules = pass->rules;
    for (uint32_t i = 0; i < rules->work->area_rules.count; i++) {
        const SimHook *hook =
            rules->defs->language.rules.items[rules->work->area_rules.items[i]].hook;
        if (changes_by_itself(hook->units) ||
            crowd_changed_in(rules->crowd, hook->by->corner, hook->by->size)) {
            keep_until(pass, order_of((Contact){.rule = hook->rule}));
            look(pass, hook);
        }
    }
}

static void list_near_hooks(SlotList *list, SimHooks hooks)
{
    for (uint32_t i = 0; hooks.events >> SIM_ON_NEAR & 1 && i < hooks.count; i++) {
        if (hooks.items[i].event == SIM_ON_NEAR) {
            uint32_t at = list->count;
            ARRAY_PUSH(list, 0);
            for (; at > 0 && list->items[at - 1] > hooks.items[i].rule; at--) {
                list->items[at] = list->items[at - 1];
            }
            list->items[at] = hooks.items[i].rule;
        }
    }
}

/* It forgets the contacts of hooks that it no longer has. */
static void look_round(ContactPass *pass, SimSlot slot)
{
    Rules *rules = pass->rules;
    const SimLanguage *language = &rules->defs->language;
    SlotList *hooks = &rules->work->squad;
    hooks->count = 0;
    list_near_hooks(hooks, unit_hooks(rules->stats, slot));
    list_near_hooks(hooks, language->hooks);
    EACH_STATUS(node, rules->stats, slot)
    {
        list_near_hooks(hooks, language->statuses.items[node->status].hooks);
    }
    pass->self = slot;
    keep_until(pass, order_of((Contact){.self = slot}));
    for (uint32_t i = 0; i < hooks->count; i++) {
        const SimHook *hook = language->rules.items[hooks->items[i]].hook;
        if (is_bearer(rules, hook, slot)) {
            look(pass, hook);
        }
    }
    while (pass->next_old < rules->contacts.count &&
           ref_slot(rules->contacts.items[pass->next_old].self) == slot) {
        pass->next_old++;
    }
}

static void look_round_all(ContactPass *pass)
{
    Rules *rules = pass->rules;
    RulesWork *work = rules->work;
    size_t words = rules->core->slot_end / 64 + 1;
    uint64_t *marks = selection_marks(rules);
    if (work->near_always) {
        memset(marks, 0xff, words * sizeof *marks);
    } else {
        crowd_mark_near_changes(rules->crowd, work->widest_near, marks);
    }
    for (size_t word = 0; word < words; word++) {
        for (uint64_t bits = marks[word]; bits; bits &= bits - 1) {
            SimSlot slot = (SimSlot)(word * 64 + (size_t)__builtin_ctzll(bits));
            if (slot < rules->core->slot_end && rules->core->units[slot].life == LIFE_ALIVE &&
                unit_is_hooked(rules, slot, SIM_ON_NEAR)) {
                look_round(pass, slot);
            }
        }
        marks[word] = 0;
    }
}

void contacts_update(Rules *rules)
{
    RulesWork *work = rules->work;
    if (!sim_language_watches_places(&rules->defs->language)) {
        return;
    }
    cells_settle(rules->lifecycle);
    crowd_sort(rules->crowd);
    ContactPass pass = {.rules = rules};
    work->contacts.count = 0;
    look_at_areas(&pass);
    if (rules->defs->language.hooked_events >> SIM_ON_NEAR & 1) {
        look_round_all(&pass);
    }
    keep_until(&pass, UINT64_MAX);
    crowd_forget_changes(rules->crowd);

    ContactList old = rules->contacts;
    rules->contacts = work->contacts;
    work->contacts = old;
}
