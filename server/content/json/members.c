/* Finding keys, and noticing the ones that nobody looked for. */
#include "json/internal.h"
#include "json/usual_keys.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_HINTS = 1024
};

Json *json_find(const Json *object, const char *key)
{
    Json *member = json_is(object, JSON_OBJECT) ? object->first : NULL;
    while (member && (member->key[0] != key[0] || strcmp(member->key, key) != 0)) {
        member = member->next;
    }
    return member;
}

/* Remembers the members that may be a misspelling of a missing key. */
static void note_hints(const Json *object, const char *key)
{
    JsonReader *reader = object->file->reader;
    for (const Json *member = object->first; member; member = member->next) {
        uint32_t distance = member->asked ? NAMES_NONE : name_distance(member->key, key);
        if (distance == NAMES_NONE) {
            continue;
        }
        /* Most hints are for keys that were asked for a moment later. */
        while (reader->hints.count && reader->hints.items[reader->hints.count - 1].member->asked) {
            reader->hints.count--;
        }
        if (reader->hints.count < MAX_HINTS) {
            JsonHint hint = {member, arena_copy_text(&reader->arena, key), distance};
            ARRAY_PUSH(&reader->hints, hint);
        }
    }
}

Json *json_get(Json *object, const char *key)
{
    if (!json_expect(object, JSON_OBJECT)) {
        return NULL;
    }
    Json *member = json_find(object, key);
    if (member) {
        member->asked = true;
    }
    /* An inherited member stands in for a missing one, and may hide its misspelling. */
    if (!object->opaque && (!member || member->parent != object)) {
        note_hints(object, key);
    }
    return member;
}

/* The missing key that this member's is most like, or NULL. */
static const char *hint_for(const Json *member)
{
    const JsonReader *reader = member->file->reader;
    const JsonHint *best = NULL;
    for (uint32_t i = 0; i < reader->hints.count; i++) {
        const JsonHint *hint = &reader->hints.items[i];
        if (hint->member == member && (!best || hint->distance < best->distance)) {
            best = hint;
        }
    }
    return best ? best->meant : NULL;
}

/* What was probably meant, by habit or else by spelling. NULL if nothing is likely. */
static const char *meant_by(const Json *member)
{
    const char *usual = member->file->reader->reads_scenario ? usual_key_for(member) : NULL;
    return usual ? usual : hint_for(member);
}

static void report_unknown_key(const Json *member)
{
    void (*report)(const Json *, const char *, ...) = member->file->foreign ? json_warn : json_fail;
    const char *meant = meant_by(member), *dot = meant ? strrchr(meant, '.') : NULL;
    if (dot) {
        report(member, "unknown key; did you mean \"%s\"? Put \"%s\" inside \"%.*s\"", meant,
               dot + 1, (int)(dot - meant), meant);
    } else if (meant) {
        report(member, "unknown key; did you mean \"%s\"?", meant);
    } else {
        report(member, "unknown key");
    }
}

void json_fail_missing(const Json *object, const char *keys)
{
    if (!object || json_failed(object)) {
        return;
    }
    for (const Json *member = object->first; member; member = member->next) {
        const char *meant = member->asked ? NULL : meant_by(member);
        if (meant && strstr(keys, meant)) {
            json_fail(member, "unknown key; did you mean \"%s\"?", meant);
        }
    }
    json_fail(object, "%s is missing", keys);
}

Json *json_need(Json *object, const char *key)
{
    Json *member = json_get(object, key);
    if (!member) {
        char quoted[64];
        snprintf(quoted, sizeof quoted, "\"%s\"", key);
        json_fail_missing(object, quoted);
    }
    return member;
}

Json *json_first_member(Json *object)
{
    if (!json_expect(object, JSON_OBJECT)) {
        return NULL;
    }
    for (Json *member = object->first; member; member = member->next) {
        member->asked = true;
    }
    return object->first;
}

void json_blame_misspelt_key(const Json *object)
{
    for (const Json *member = object->first; member && json_failed(object); member = member->next) {
        if (!member->asked && hint_for(member)) {
            object->file->reader->failed = false;
            report_unknown_key(member);
            return;
        }
    }
}

void json_refuse_unknown_keys(const Json *value)
{
    if (!value || value->count == 0 || value->opaque) {
        return;
    }
    for (const Json *child = value->first; child && !json_failed(value); child = child->next) {
        if (child->opaque) {
            continue;
        }
        if (value->kind == JSON_OBJECT && !child->asked) {
            report_unknown_key(child);
        } else {
            json_refuse_unknown_keys(child);
        }
    }
}
