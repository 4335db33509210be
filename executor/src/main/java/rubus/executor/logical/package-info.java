/// What a statement means, with every name and type resolved: the tree that analysis hands to the planner.
///
/// 1. A column is a [Variable], unique in its statement. A correlated or lateral reference is simply a variable that
///    is defined outside the subtree which uses it.
/// 2. No node lists its outputs. What is defined below a node is visible above it, except through the nodes that
///    combine rows, and the planner works out which variables are needed.
///
/// Begin with [LogicalPlan] and [Expression].
@NullMarked
package rubus.executor.logical;

import org.jspecify.annotations.NullMarked;
