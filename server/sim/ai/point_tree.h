/* Units in a tree of boxes, for finding the nearest of a few among many, or from far away. */
#pragma once

#include "body/crowd.h"

typedef struct TreePoint {
    Vec2 at;
    SimSlot slot;
} TreePoint;

typedef struct TreeBox {
    Vec2 low, high;
} TreeBox;

/* Zero is empty. */
typedef struct PointTree {
    ARRAY(TreePoint) added, points;
    ARRAY(uint64_t) keys;
    ARRAY(TreeBox) boxes; /* from 1; the children of n are 2n and 2n + 1 */
    uint32_t first_leaf;
} PointTree;

void point_tree_clear(PointTree *tree);
void point_tree_add(PointTree *tree, Vec2 at, SimSlot slot);
/* Call it after adding, and before searching. */
void point_tree_build(PointTree *tree);
/* Visits as crowd_search does, with the same distances. */
void point_tree_search(const PointTree *tree, Vec2 centre, float radius, CrowdVisitor *visit,
                       void *context);
void point_tree_release(PointTree *tree);
