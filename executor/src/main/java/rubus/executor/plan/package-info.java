/// Decides how a statement is carried out.
///
/// [PushDown] moves conditions towards the scans and [Decorrelation] and [ScalarDecorrelation] turn subqueries into
/// joins. Then [NodePlanner] picks an [Operation] for each node, with [JoinPlanner] and [ScanPlanner] choosing by
/// estimated cost.
///
/// 1. A volatile expression is never moved, copied or used to search an index.
/// 2. A [Plan] is right for any values of its parameters; values only steer estimates.
///
/// Begin with [Planner].
@NullMarked
package rubus.executor.plan;

import org.jspecify.annotations.NullMarked;
