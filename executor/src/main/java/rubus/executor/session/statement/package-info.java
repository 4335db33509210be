/// From a statement's text to its rows: the plan cache, and the portals through which rows are read.
///
/// 1. A cached plan runs only once its tables are locked again and the catalog is then found unchanged.
/// 2. The key of a plan holds all else that analysis and planning read: the statement's shape, the declared types of
///    its parameters, the database, the segment, the settings that shape plans, and each literal that was not lifted
///    into a parameter or whose value the planner looked at.
/// 3. Plans are immutable and shared by all sessions. What changes while one runs is in a [PlanInstance], which belongs
///    to one session and serves one portal at a time.
///
/// Begin with [Plans].
@NullMarked
package rubus.executor.session.statement;

import org.jspecify.annotations.NullMarked;
