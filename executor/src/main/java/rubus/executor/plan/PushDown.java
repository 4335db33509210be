package rubus.executor.plan;

import static rubus.executor.logical.Expressions.conjunction;
import static rubus.executor.logical.Expressions.conjuncts;
import static rubus.executor.logical.Plans.mentions;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.LogicalPlan.Aggregate;
import rubus.executor.logical.LogicalPlan.Assignment;
import rubus.executor.logical.LogicalPlan.Branch;
import rubus.executor.logical.LogicalPlan.CommonScan;
import rubus.executor.logical.LogicalPlan.Delete;
import rubus.executor.logical.LogicalPlan.DistinctOn;
import rubus.executor.logical.LogicalPlan.Filter;
import rubus.executor.logical.LogicalPlan.FunctionScan;
import rubus.executor.logical.LogicalPlan.Insert;
import rubus.executor.logical.LogicalPlan.Join;
import rubus.executor.logical.LogicalPlan.JoinKind;
import rubus.executor.logical.LogicalPlan.Limit;
import rubus.executor.logical.LogicalPlan.LockRows;
import rubus.executor.logical.LogicalPlan.Project;
import rubus.executor.logical.LogicalPlan.Recursion;
import rubus.executor.logical.LogicalPlan.Scan;
import rubus.executor.logical.LogicalPlan.SetOperation;
import rubus.executor.logical.LogicalPlan.Sort;
import rubus.executor.logical.LogicalPlan.UnionAll;
import rubus.executor.logical.LogicalPlan.Update;
import rubus.executor.logical.LogicalPlan.Values;
import rubus.executor.logical.LogicalPlan.With;
import rubus.executor.logical.Plans;
import rubus.executor.logical.Variable;

/// Moves each condition as close to the scans as it can go without changing the result.
final class PushDown {
    private PushDown() {}

    static LogicalPlan apply(LogicalPlan plan) {
        return push(plan, List.of());
    }

    /// The rows of `plan` that pass all of `conditions`, none of which is volatile.
    private static LogicalPlan push(LogicalPlan plan, List<Expression> conditions) {
        return switch (plan) {
            case Scan _, Values _, FunctionScan _, CommonScan _ -> filter(plan, conditions);
            case LogicalPlan.Window window -> {
                List<Expression> above = new ArrayList<>(conditions);
                List<Expression> below =
                        extract(above, condition -> WindowPlanner.keepsWholePartitions(condition, window));
                yield filter(window.over(push(window.input(), below), WindowPlanner.lastRank(window, above)), above);
            }
            case LogicalPlan.Feed _ -> filter(plan, conditions);
            case LogicalPlan.Merge merge ->
                filter(
                        new LogicalPlan.Merge(
                                merge.target(),
                                apply(merge.input()),
                                merge.on(),
                                merge.sourceless(),
                                merge.choice(),
                                merge.actions()),
                        conditions);
            case LogicalPlan.Upsert upsert ->
                filter(
                        new LogicalPlan.Upsert(
                                (Insert) apply(upsert.insert()),
                                upsert.arbiters(),
                                upsert.excluded(),
                                upsert.condition(),
                                upsert.update()),
                        conditions);
            case With with -> new With(push(with.input(), conditions), with.table(), apply(with.definition()));
            case Recursion union ->
                filter(
                        new Recursion(
                                apply(union.seed()),
                                apply(union.step()),
                                union.working(),
                                union.round(),
                                union.all(),
                                union.outputs()),
                        conditions);
            case Filter filter -> {
                ScalarDecorrelation scalars = new ScalarDecorrelation(filter.input());
                List<Expression> own = new ArrayList<>(Conditions.factored(scalars.rewrite(filter.condition())));
                List<Expression> staying = extract(own, Expressions::isVolatile);
                own.addAll(conditions);
                yield filter(push(scalars.joined(), own), staying);
            }
            case Project project -> {
                ScalarDecorrelation scalars = new ScalarDecorrelation(project.input());
                List<Assignment> assignments = project.assignments().stream()
                        .map(each -> new Assignment(each.variable(), scalars.rewrite(each.value())))
                        .toList();
                List<Expression> above = new ArrayList<>(conditions);
                List<Expression> below = translate(above, assignments, _ -> true);
                yield filter(new Project(push(scalars.joined(), below), assignments), above);
            }
            case Join join -> pushIntoJoin(join, conditions);
            case Aggregate aggregate -> {
                List<Expression> above = new ArrayList<>(conditions);
                List<Expression> below = translate(
                        above,
                        aggregate.keys(),
                        condition -> !aggregate.keys().isEmpty()
                                && aggregate.calls().stream()
                                        .noneMatch(call ->
                                                Expressions.variables(condition).contains(call.output())));
                yield filter(new Aggregate(push(aggregate.input(), below), aggregate.keys(), aggregate.calls()), above);
            }
            case UnionAll union -> pushIntoUnion(union, conditions);
            case Sort sort -> new Sort(push(sort.input(), conditions), sort.keys());
            case LockRows lock -> new LockRows(push(lock.input(), conditions), lock.locks());
            case SetOperation set ->
                filter(
                        new SetOperation(set.kind(), set.all(), apply(set.left()), apply(set.right()), set.outputs()),
                        conditions);
            case DistinctOn distinct -> filter(new DistinctOn(apply(distinct.input()), distinct.keys()), conditions);
            case Limit limit ->
                filter(new Limit(apply(limit.input()), limit.count(), limit.offset(), limit.ties()), conditions);
            case Insert insert ->
                filter(new Insert(insert.target(), apply(insert.input()), insert.values()), conditions);
            case Update update ->
                filter(new Update(update.target(), apply(update.input()), update.changes()), conditions);
            case Delete delete -> filter(new Delete(delete.target(), apply(delete.input())), conditions);
        };
    }

    private static Branch apply(Branch branch) {
        return new Branch(apply(branch.plan()), branch.columns());
    }

    private static LogicalPlan pushIntoJoin(Join join, List<Expression> conditions) {
        LogicalPlan left = join.left();
        LogicalPlan right = join.right();
        JoinKind kind = join.kind() == JoinKind.LEFT && rejectsNulls(conditions, right) ? JoinKind.INNER : join.kind();
        List<Expression> above = new ArrayList<>(conditions);
        List<Expression> on = new ArrayList<>(Conditions.factored(join.condition()));
        List<Expression> intoLeft = List.of();
        List<Expression> intoRight = List.of();
        if (kind == JoinKind.INNER) {
            above = extract(on, Expressions::isVolatile);
            on.addAll(conditions);
            intoLeft = extract(on, condition -> !mentions(condition, right));
            intoRight = extract(on, condition -> !mentions(condition, left));
            above.addAll(0, extract(on, Expressions::hasSubquery));
            intoLeft.addAll(Conditions.impliedFor(on, condition -> !mentions(condition, right)));
            intoRight.addAll(Conditions.impliedFor(on, condition -> !mentions(condition, left)));
        } else if (kind != JoinKind.FULL) {
            intoLeft = extract(above, condition -> !mentions(condition, right));
            intoRight = extract(on, condition -> !mentions(condition, left) && !Expressions.isVolatile(condition));
        }
        return filter(new Join(kind, push(left, intoLeft), push(right, intoRight), conjunction(on)), above);
    }

    private static boolean rejectsNulls(List<Expression> conditions, LogicalPlan side) {
        return conditions.stream()
                .anyMatch(condition -> Conditions.rejectsNulls(condition, variable -> Plans.defines(side, variable)));
    }

    private static LogicalPlan pushIntoUnion(UnionAll union, List<Expression> conditions) {
        List<Expression> below = new ArrayList<>(conditions);
        List<Expression> above = extract(below, Expressions::hasSubquery);
        List<Branch> branches = new ArrayList<>();
        for (Branch branch : union.branches()) {
            List<Assignment> outputs = IntStream.range(0, union.outputs().size())
                    .mapToObj(i -> new Assignment(
                            union.outputs().get(i), branch.columns().get(i)))
                    .toList();
            List<Expression> translated = translate(new ArrayList<>(below), outputs, _ -> true);
            branches.add(new Branch(push(branch.plan(), translated), branch.columns()));
        }
        return filter(new UnionAll(branches, union.outputs()), above);
    }

    /// Takes from `conditions` those that can be said in terms of what the assignments are computed from.
    private static List<Expression> translate(
            List<Expression> conditions, List<Assignment> assignments, Predicate<Expression> allowed) {
        Map<Variable, Expression> values = new HashMap<>();
        assignments.forEach(assignment -> values.put(assignment.variable(), assignment.value()));
        return extract(conditions, allowed.and(condition -> canSubstitute(condition, values))).stream()
                .map(condition -> Expressions.substitute(condition, values))
                .toList();
    }

    private static boolean canSubstitute(Expression condition, Map<Variable, Expression> values) {
        return Expressions.variables(condition).stream()
                .map(values::get)
                .allMatch(value -> value == null
                        || !(Expressions.hasSubquery(condition)
                                || Expressions.hasSubquery(value)
                                || Expressions.isVolatile(value)));
    }

    /// Applies conditions that go no lower: the plain ones first, then the subqueries, as joins where they can be.
    private static LogicalPlan filter(LogicalPlan plan, List<Expression> conditions) {
        List<Expression> plain = new ArrayList<>(conditions);
        List<Expression> costly =
                extract(plain, condition -> Expressions.hasSubquery(condition) || Expressions.isVolatile(condition));
        List<Join> joins = new ArrayList<>();
        List<Expression> last = new ArrayList<>();
        for (Expression condition : costly) {
            Join join = Decorrelation.asJoin(plan, condition);
            if (join != null) {
                joins.add(join);
            } else if (Expressions.isVolatile(condition)) {
                last.add(condition);
            } else {
                plain.add(condition);
            }
        }
        LogicalPlan result = plain.isEmpty() ? plan : new Filter(plan, conjunction(plain));
        for (Join join : joins) {
            List<Expression> on = new ArrayList<>(conjuncts(join.condition()));
            LogicalPlan right = push(join.right(), extract(on, condition -> !mentions(condition, plan)));
            result = new Join(join.kind(), result, right, conjunction(on));
        }
        return last.isEmpty() ? result : new Filter(result, conjunction(last));
    }

    /// Removes and returns the conditions that pass `test`.
    static List<Expression> extract(List<Expression> conditions, Predicate<Expression> test) {
        Map<Boolean, List<Expression>> parts = conditions.stream().collect(Collectors.partitioningBy(test));
        conditions.clear();
        conditions.addAll(parts.getOrDefault(false, List.of()));
        return new ArrayList<>(parts.getOrDefault(true, List.of()));
    }
}
