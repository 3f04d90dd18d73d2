/* Units in a tree of boxes, for finding the nearest of a few among many, or from far away. */
#pragma once

#include "body/crowd.h"

typedef struct TreePoint {
    Vec2 at;
    SimSlot slot;
    double strength; /* whatever a seeker wants least of */
} TreePoint;

enum {
    TREE_BRANCHES = 4
};

/* The boxes of a node's branches. */
typedef struct TreeNode {
    float left[TREE_BRANCHES], right[TREE_BRANCHES], top[TREE_BRANCHES], bottom[TREE_BRANCHES];
    double least_strength[TREE_BRANCHES];
} TreeNode;

/* The distance within which a visitor could still want a unit of that strength. May be negative. */
typedef float TreeReach(void *context, double strength);

/* Zero is empty. */
typedef struct PointTree {
    ARRAY(TreePoint) added, points;
    ARRAY(uint64_t) keys;
    ARRAY(TreeNode) nodes; /* the branches of n are from 4n + 1, and the leaves follow the nodes */
} PointTree;

void point_tree_clear(PointTree *tree);
void point_tree_add(PointTree *tree, TreePoint point);
/* Call it after adding, and before searching. */
void point_tree_build(PointTree *tree);
/* Visits as crowd_search does, with the same distances. `radius` is finite; `reach` may be NULL. */
void point_tree_search(const PointTree *tree, Vec2 centre, float radius, CrowdVisitor *visit,
                       TreeReach *reach, void *context);
void point_tree_release(PointTree *tree);
