package rubus.executor.analysis;

import static rubus.storage.error.SqlState.DUPLICATE_ALIAS;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.TableReference;
import rubus.executor.syntax.tree.Modification;
import rubus.executor.syntax.tree.Modification.Match;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.WaitPolicy;

/// Analyzes MERGE as a join whose rows feed ordinary inserts, updates and deletes.
record MergeAnalyzer(Analysis analysis, Scope start, WriteTarget named, Source written) {
    private TableReference target() {
        return named.table();
    }

    FromClause analyze(Modification.Merge merge) {
        FromClause source = new FromAnalyzer(analysis, start, List.of())
                .items(List.of(merge.source()), List.of(written.with(Source.Trait.WRITTEN)));
        if (source.sources().stream().anyMatch(written::clashesWith)) {
            throw new SqlException(DUPLICATE_ALIAS, "name \"" + written.name() + "\" specified more than once")
                    .detail("The name is used both as MERGE target table and data source.");
        }
        List<Source> both = Lists.concat(source.sources(), List.of(written));
        Expression on = analysis.expressions(start.seeing(both).in(Clause.JOIN)).condition("JOIN/ON", merge.on());
        boolean keepsTarget = has(merge, Match.TARGET_ONLY);
        Projector marked = new Projector(source.plan());
        Expression sourceless = keepsTarget
                ? new Expression.IsNull(marked.variable("present", Expression.Constant.TRUE))
                : Expression.Constant.FALSE;
        LogicalPlan join = join(marked.plan(), has(merge, Match.SOURCE_ONLY), keepsTarget, on);

        Expression targetless = new Expression.IsNull(target().ctid());
        Set<Match> settled = EnumSet.noneOf(Match.class);
        List<Expression.When> choices = new ArrayList<>();
        List<LogicalPlan> actions = new ArrayList<>();
        SqlType index = SqlType.of(Types.INT4);
        for (Modification.WhenClause clause : merge.clauses()) {
            if (settled.contains(clause.match())) {
                throw new SqlException(
                        SYNTAX_ERROR, "unreachable WHEN clause specified after unconditional WHEN clause");
            }
            if (clause.condition() == null) {
                settled.add(clause.match());
            }
            Scope scope = start.seeing(
                    switch (clause.match()) {
                        case MATCHED -> both;
                        case SOURCE_ONLY -> source.sources();
                        case TARGET_ONLY -> List.of(written);
                    });
            Expression applies = switch (clause.match()) {
                case MATCHED -> new Expression.Not(new Expression.Or(List.of(targetless, sourceless)));
                case SOURCE_ONLY -> targetless;
                case TARGET_ONLY -> sourceless;
            };
            Expression condition =
                    analysis.expressions(scope.in(Clause.MERGE_WHEN)).condition("WHEN", clause.condition());
            choices.add(new Expression.When(
                    Nodes.ifThenElse(applies, condition, Expression.Constant.FALSE),
                    clause.action() == null
                            ? Expression.Constant.nullOf(index)
                            : Expression.Constant.of(Types.INT4, actions.size())));
            if (clause.action() == null) {
                named.needs(Privilege.SELECT);
            } else {
                actions.add(action(clause.action(), scope, new LogicalPlan.Feed(join)));
            }
        }
        Expression choice = new Expression.Case(List.copyOf(choices), Expression.Constant.nullOf(index), index);
        return new FromClause(
                new LogicalPlan.Merge(target(), join, on, sourceless, choice, List.copyOf(actions)), both, List.of());
    }

    private static boolean has(Modification.Merge merge, Match match) {
        return merge.clauses().stream().anyMatch(clause -> clause.match() == match);
    }

    private LogicalPlan join(LogicalPlan source, boolean keepsSource, boolean keepsTarget, Expression on) {
        if (target().table().isPartitioned()) {
            analysis.lock(target().table(), LockMode.ACCESS_SHARE);
        }
        LogicalPlan rows = new LogicalPlan.Scan(target());
        return keepsTarget
                ? new LogicalPlan.Join(
                        keepsSource ? LogicalPlan.JoinKind.FULL : LogicalPlan.JoinKind.LEFT, rows, source, on)
                : new LogicalPlan.Join(
                        keepsSource ? LogicalPlan.JoinKind.LEFT : LogicalPlan.JoinKind.INNER, source, rows, on);
    }

    private LogicalPlan action(Modification action, Scope scope, LogicalPlan rows) {
        if (action instanceof Modification.Insert insert) {
            int mark = scope.level().setCalls.mark();
            LogicalPlan plan = new InsertAnalyzer(analysis, scope, named).analyze(insert, rows);
            scope.level().setCalls.forbidSince(mark, "set-returning functions are not allowed in MERGE");
            return plan;
        }
        analysis.claimRows(target().table(), RowLockMode.UPDATE, WaitPolicy.WAIT);
        return action instanceof Modification.Update update
                ? new UpdateAnalyzer(analysis.expressions(scope.in(Clause.UPDATE)), named, rows)
                        .analyze(update.assignments())
                : named.delete(rows);
    }
}
