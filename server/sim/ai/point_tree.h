/* Units in a tree of boxes, for finding the nearest of a few among many, or from far away. */
#pragma once

#include "body/crowd.h"

typedef struct TreePoint {
    Vec2 at;
    SimSlot slot;
    double strength; /* whatever a seeker wants least of */
} TreePoint;

typedef struct TreeBox {
    Vec2 low, high;
    double least_strength;
} TreeBox;

/* The distance within which a visitor could still want a unit of that strength. May be negative. */
typedef float TreeReach(void *context, double strength);

/* Zero is empty. */
typedef struct PointTree {
    ARRAY(TreePoint) added, points;
    ARRAY(uint64_t) keys;
    ARRAY(TreeBox) boxes; /* from 1; the children of n are 2n and 2n + 1 */
    uint32_t first_leaf;
} PointTree;

void point_tree_clear(PointTree *tree);
void point_tree_add(PointTree *tree, TreePoint point);
/* Call it after adding, and before searching. */
void point_tree_build(PointTree *tree);
/* Visits as crowd_search does, with the same distances. `reach` may be NULL. */
void point_tree_search(const PointTree *tree, Vec2 centre, float radius, CrowdVisitor *visit,
                       TreeReach *reach, void *context);
void point_tree_release(PointTree *tree);
