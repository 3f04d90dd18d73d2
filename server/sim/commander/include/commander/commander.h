/*
 * Plays for teams whose seats are all empty, through the commands that a player has. A commander
 * works most things out afresh at each turn, and keeps only what is listed here.
 */
#pragma once

#include "rules/rules.h"

typedef enum Account {
    ACCOUNT_ECONOMY,
    ACCOUNT_ARMY,
    ACCOUNT_TECH,
    ACCOUNT_DEFENCE,
    ACCOUNT_COUNT
} Account;

/* The values are stored in saves: append only. */
typedef enum Role {
    ROLE_HOME,
    ROLE_ATTACK,
    ROLE_SCOUT
} Role;

typedef struct Commander {
    Vec2 home;
    float spent[ACCOUNT_COUNT];
    Vec2 targets[CLASS_MAX_COUNT]; /* the building that each class last made for */
    uint32_t busy_at;              /* when it last had anything on its way */
    uint32_t scouted_at;           /* zero until it first has a scout */
    SimTeamId team;
    uint8_t waves; /* attacks so far */
    uint16_t spare;
} Commander;

typedef struct TypeMemory {
    float seen;             /* how many of them it believes its enemies to have */
    uint32_t no_site_until; /* having found no place to build one, it does not try before this */
    SimTypeId type;
    SimTeamId team;
    uint8_t spare;
} TypeMemory;

typedef struct SectorMemory {
    uint32_t seen_at; /* zero if it never was */
    SimTeamId team;
    uint8_t spare[3];
} SectorMemory;

typedef struct Commanders {
    Rules *rules;

    ARRAY(Commander) teams; /* those that do more than train and attack, from their first turn */
    ARRAY(TypeMemory) types;
    ARRAY(SectorMemory) sectors;
    uint8_t *roles;    /* Role, by slot */
    NavSearch *search; /* scratch */
} Commanders;

extern const StateTable commanders_tables[];
void commanders_release(Commanders *commanders);

/* Each commander whose turn it is looks at what its team sees, and gives orders. */
void commanders_run(Commanders *commanders);

/* At the end of a tick: they take the deaths that they saw off their counts of the enemy. */
void commanders_note_deaths(Commanders *commanders);
