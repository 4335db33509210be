package rubus.executor.analysis;

import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.TableReference;
import rubus.executor.syntax.tree.FromItem;
import rubus.executor.syntax.tree.Modification;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// Analyzes what all writes share: the target, the rows that are looked at, and RETURNING.
final class ModificationAnalyzer {
    private final Analysis analysis;
    private final Modification statement;
    private final CommonTables.Declaration with;
    private final Scope start;
    private final WriteTarget target;
    private final WriteTarget.Exposed exposed;
    private final Source source;

    ModificationAnalyzer(Analysis analysis, Modification statement, Scope scope) {

        this.analysis = analysis;
        this.statement = statement;
        this.with = analysis.commonTables.declare(statement.with(), scope);
        this.start = with.scope();
        this.target = new WriteTarget(analysis, statement);
        this.exposed = target.expose(target.table());
        this.source = exposed.source();
        start.level().sources.add(source);
    }

    TableReference target() {
        return target.table();
    }

    Relation analyze() {
        FromClause rows = switch (statement) {
            case Modification.Insert insert -> FromClause.of(insert(insert), source, List.of());
            case Modification.Merge merge -> new MergeAnalyzer(analysis, start, target, source).analyze(merge);
            case Modification.Update update ->
                write(
                        update.from(),
                        update.where(),
                        (input, scope) -> new UpdateAnalyzer(
                                        analysis.expressions(scope.in(Clause.UPDATE)), target, input)
                                .analyze(update.assignments()));
            case Modification.Delete delete ->
                write(delete.using(), delete.where(), (input, _) -> target.delete(input));
        };
        WriteTarget.Exposed written = target.expose(target());
        List<Source> sources = rows.sources().stream()
                .map(each -> each == source ? written.source() : each)
                .toList();
        TargetList returning =
                new TargetList(analysis, start.seeing(sources).in(Clause.RETURNING), statement.returning());
        LogicalPlan plan =
                target.checked(rows.plan(), written, !statement.returning().isEmpty());
        Relation result = new AnalyzedQuery(plan, returning.outputs(), List.of()).resolved(analysis.coercion);
        return new Relation(with.around(result.plan()), result.columns());
    }

    private LogicalPlan insert(Modification.Insert insert) {
        LogicalPlan.Insert plain =
                new InsertAnalyzer(analysis, start, target).analyze(insert, LogicalPlan.Values.singleRow());
        return insert.onConflict() == null
                ? plain
                : new ConflictAnalyzer(analysis, start, target, exposed).analyze(insert.onConflict(), plain);
    }

    /// @param node makes the write from the rows that match, and the scope that sees them
    private FromClause write(
            List<FromItem> others, @Nullable ValueExpression where, BiFunction<LogicalPlan, Scope, LogicalPlan> node) {

        FromClause from = FromClause.of(exposed.visible(target.scan()), source, List.of());
        if (!others.isEmpty()) {
            from = from.crossJoin(new FromAnalyzer(analysis, start, List.of())
                    .items(others, List.of(source.with(Source.Trait.WRITTEN))));
        }
        Scope scope = start.seeing(from.sources());
        LogicalPlan matching =
                Nodes.filter(from.plan(), condition(where, analysis.expressions(scope.in(Clause.WHERE))));
        return new FromClause(node.apply(matching, scope), from.sources(), List.of());
    }

    private Expression condition(@Nullable ValueExpression where, ExpressionAnalyzer expressions) {
        if (!(where instanceof ValueExpression.ValueKeyword cursor
                && cursor.keyword().equals(ValueExpression.ValueKeyword.CURSOR))) {
            return expressions.condition("WHERE", where);
        }
        if (source.table() == null || source.column("ctid", 0) == null) {
            throw new SqlException(SqlState.FEATURE_NOT_SUPPORTED, "WHERE CURRENT OF on a view is not implemented");
        }
        Expression table = Expression.Constant.of(
                Types.OID, Integer.toUnsignedLong(target().table().oid()));
        Expression row = analysis.call("gp_cursor_row", analysis.coercion.resolved(expressions.analyze(cursor)), table);
        if (target().table().isPartitioned()) {
            return analysis.call("gp_same_row", target().ctid(), row);
        }
        return analysis.resolver.operator(
                QualifiedName.system("=", 0), Operand.of(target().ctid(), 0), Operand.of(row, 0));
    }
}
