/// From the syntax tree to the logical tree: resolves names, settles types, and checks what SQL forbids.
///
/// The logical tree has few kinds of node, so much is lowered here: BETWEEN to comparisons, DISTINCT to grouping, a
/// set-returning function in a select list to a lateral join, and a WITH query that is used once to a subquery.
///
/// 1. A table is locked before its descriptor is read, and every lock is listed in the result.
/// 2. A literal is lifted into a parameter only where nothing depends on its value, not even that it equals another.
/// 3. Errors have PostgreSQL's SQLSTATE, wording and position.
///
/// Queries hold expressions and expressions hold queries, so the classes call each other and stay in one package.
///
/// | Part         | Begins at              | Goes on to                                                     |
/// |--------------|------------------------|----------------------------------------------------------------|
/// | A statement  | [Analyzer]             | [Analysis], the state that all parts share                     |
/// | A query      | [QueryAnalyzer]        | [SelectAnalyzer], [CommonTables], [Grouping], [WindowCalls]    |
/// | FROM         | [FromAnalyzer]         | [JoinItem], [FunctionItem], [Views]                            |
/// | Expressions  | [ExpressionAnalyzer]   | [CallAnalyzer], [Predicates], [Subqueries], [Records]          |
/// | Names        | [NameResolver]         | [Scope], [Source], [VariableReferences]                        |
/// | Writes       | [ModificationAnalyzer] | [WriteTarget], [InsertAnalyzer], [UpdateAnalyzer]              |
/// | Definitions  | [TableExpressions]     | [DomainExpressions], [TriggerConditions], [ReferenceQueries]   |
/// | Printed SQL  | [TracedQuery]          | [QueryTrace]                                                   |
@NullMarked
package rubus.executor.analysis;

import org.jspecify.annotations.NullMarked;
