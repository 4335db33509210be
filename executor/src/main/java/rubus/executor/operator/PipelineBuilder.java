package rubus.executor.operator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.TriggerDescriptor;
import rubus.executor.expression.Scope;
import rubus.executor.expression.Slot;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.LogicalPlan.Assignment;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Operation;
import rubus.executor.plan.OuterKeys;
import rubus.executor.plan.Plan;
import rubus.executor.plan.PlanNode;

/// Turns plan nodes into pipelines that carry only the variables which something above needs.
///
/// @param profiles where to record what each node does, or null
/// @param pinned tables that are read at just one address, as a [Recheck] needs
/// @param eager whether every row will be wanted, so that side effects may run ahead of demand
/// @param team what the pipeline shares with its copies on other threads, or null if it has none
record PipelineBuilder(
        Plan plan,
        StatementState state,
        Scope scope,
        @Nullable Map<PlanNode, NodeProfile> profiles,
        Map<TableReference, Slot> pinned,
        boolean eager,
        @Nullable Team team) {

    static PipelineBuilder forPlan(Plan plan, StatementState state, @Nullable Map<PlanNode, NodeProfile> profiles) {
        Scope scope = new Scope(state.context(), plan.parameterTypes(), (subquery, layout, enclosing) -> {
            PipelineBuilder inner = new PipelineBuilder(plan, state, enclosing, profiles, Map.of(), false, null);
            return Subqueries.compile(subquery, plan.subplan(subquery), new Layout(layout), inner);
        });
        return new PipelineBuilder(plan, state, scope, profiles, Map.of(), false, null);
    }

    PipelineBuilder within(Scope inner) {
        return new PipelineBuilder(plan, state, inner, profiles, pinned, eager, team);
    }

    PipelineBuilder pinning(Map<TableReference, Slot> addresses) {
        return new PipelineBuilder(plan, state, scope, null, addresses, false, null);
    }

    /// A pipeline whose columns are exactly `outputs`.
    Pipeline pipeline(PlanNode node, List<? extends Expression> outputs) {
        Assembly assembly = assemble(node, withVariablesOf(outputs, Set.of()));
        if (!assembly.layout().variables().equals(outputs)) {
            assembly.then(new ProjectOperator(outputs, assembly.layout(), scope));
        }
        return assembly.toPipeline();
    }

    /// The node's rows with at least those of `needed` that it defines.
    Assembly assemble(PlanNode node, Set<Variable> needed) {
        Team helpers = eager || node == plan.root() ? teamFor(node, List.of(), false) : null;
        if (helpers == null) {
            return assembleHere(node, needed);
        }
        List<Assembly> copies = copies(helpers, node, needed);
        return from(new Exchange(copies, helpers, state), copies.getFirst().layout());
    }

    private @Nullable Team teamFor(PlanNode node, List<Expression> alsoEvaluated, boolean inAnyOrder) {
        return team == null && profiles == null && pinned.isEmpty()
                ? Parallelism.teamFor(node, alsoEvaluated, inAnyOrder, state)
                : null;
    }

    private List<Assembly> copies(Team helpers, PlanNode node, Set<Variable> needed) {
        return IntStream.range(0, helpers.size())
                .mapToObj(_ -> inTeam(helpers).assemble(node, needed))
                .toList();
    }

    private Assembly assembleHere(PlanNode node, Set<Variable> needed) {
        Set<Variable> read = withVariablesOf(Operation.expressions(node.operation()), needed);
        Assembly assembly = switch (node.operation()) {
            case Operation.Scan scan -> {
                ScanSource source =
                        new ScanSource(scan, needed, state.earlyFilters().of(node), this, profile(node));
                OuterKeys keys = pinned.isEmpty() && team == null ? OuterKeys.of(node) : null;
                yield from(
                        keys == null ? source : new HashedScan(source, scan.reference(), keys, this, profile(node)),
                        source.layout());
            }
            case Operation.PartitionScan scan -> {
                PartitionSource source = new PartitionSource(node, scan, withVariablesOf(scan.filter(), needed), this);
                Assembly rows = from(source, source.layout());
                yield scan.filter().isEmpty() ? rows : filter(rows, Expressions.conjunction(scan.filter()), needed);
            }
            case Operation.Gather _ -> assemble(node.input(), needed);
            case Operation.Values(LogicalPlan.Values values) ->
                from(new ValuesSource(values, scope), new Layout(values.outputs()));
            case Operation.FunctionScan(LogicalPlan.FunctionScan scan) -> {
                FunctionSource source = new FunctionSource(scan, scope);
                yield from(source, source.layout());
            }
            case Operation.Filter filter -> filter(assemble(node.input(), read), filter.condition(), needed);
            case Operation.Project project -> project(node, project.assignments(), needed);
            case Operation.HashJoin join -> hashJoin(node, join, read, needed);
            case Operation.NestedLoop loop -> nestedLoop(node, loop, assemble(node.input(), read), needed);
            case Operation.Aggregate aggregate -> aggregate(node, aggregate);
            case Operation.Append append -> append(node, append, needed);
            case Operation.SetOperation set ->
                narrowing(assemble(node.input(), read), needed, (in, out) -> new SetOperator(set, in, out));
            case Operation.Sort sort -> sort(node, sort, read, needed);
            case Operation.Window(LogicalPlan.Window window) -> {
                Assembly input = assemble(node.input(), read);
                WindowOperator operator = new WindowOperator(window, input.layout(), needed, scope, state);
                yield input.then(operator, operator.layout());
            }
            case Operation.Feed(LogicalPlan origin) -> {
                Feed feed = new Feed(origin, needed);
                yield from(feed, feed.layout());
            }
            case Operation.Merge(LogicalPlan.Merge merge) -> MergeOperator.assemble(node, merge, needed, draining());
            case Operation.Upsert upsert -> UpsertOperator.assemble(node, upsert, needed, draining());
            case Operation.PartitionTotals(LogicalPlan.Window window) -> {
                Assembly input = draining().assemble(node.input(), read);
                PartitionTotalsOperator operator =
                        new PartitionTotalsOperator(window, input.layout(), needed, scope, state);
                yield input.then(operator, operator.layout());
            }
            case Operation.PartitionLimit limit ->
                narrowing(
                        draining().assemble(node.input(), read),
                        needed,
                        (in, out) -> new PartitionLimitOperator(limit, in, out, scope, state));
            case Operation.With with -> with(node, with, needed);
            case Operation.CommonScan(LogicalPlan.CommonScan scan) ->
                from(state.newReader(scan.table()), new Layout(scan.outputs()));
            case Operation.Recursion(LogicalPlan.Recursion union) ->
                from(new RecursionSource(node, union, this), new Layout(union.outputs()));
            case Operation.Unique unique ->
                narrowing(
                        assemble(node.input(), read), needed, (in, out) -> new UniqueOperator(unique.keys(), in, out));
            case Operation.Limit limit ->
                narrowing(
                        eagerly(false).assemble(node.input(), read),
                        needed,
                        (in, out) -> new LimitOperator(limit, in, out, scope));
            case Operation.Materialize _ -> {
                Assembly input = draining().assemble(node.input(), needed);
                yield from(new MaterializeSource(input.toPipeline(), input.layout(), state), input.layout());
            }
            case Operation.LockRows lock -> {
                Assembly input = assemble(node.input(), Recheck.withAddresses(node.input(), read));
                Layout layout = input.layout();
                yield rowByRow(input, () -> input.then(new LockRowsOperator(lock, node.input(), layout, this)));
            }
            case Operation.Modify modify -> draining().modify(node, withKeptColumns(modify), needed);
        };
        return profiles == null ? assembly : assembly.then(new Stopwatch(profile(node)));
    }

    private PipelineBuilder eagerly(boolean allRowsWanted) {
        return new PipelineBuilder(plan, state, scope, profiles, pinned, allRowsWanted, team);
    }

    PipelineBuilder draining() {
        return eagerly(true);
    }

    private PipelineBuilder inTeam(@Nullable Team shared) {
        return new PipelineBuilder(plan, state, scope, profiles, pinned, true, shared);
    }

    private NodeProfile profile(PlanNode node) {
        return profiles == null ? new NodeProfile(false) : profiles.computeIfAbsent(node, _ -> new NodeProfile(true));
    }

    private Assembly from(Source source, Layout layout) {
        return new Assembly(source, layout, state.context().cancellation());
    }

    private static Assembly narrowing(
            Assembly input, Set<Variable> needed, BiFunction<Layout, Layout, Operator> operator) {
        Layout output = input.layout().keeping(needed);
        return input.then(operator.apply(input.layout(), output), output);
    }

    /// Adds stages that see one row at a time.
    private Assembly rowByRow(Assembly input, Runnable addStages) {
        input.then(new RowByRow(input.layout()));
        addStages.run();
        return eager && !(input.source() instanceof Feed) ? input.then(new Rebatch(input.layout())) : input;
    }

    private Assembly evaluating(Assembly input, List<Expression> expressions, Runnable addStage) {
        if (expressions.stream().anyMatch(Expressions::isVolatile)) {
            // A routine may look at what the statement has done with the rows before.
            return (expressions.stream().anyMatch(Expressions::callsRoutine) ? eagerly(false) : this)
                    .rowByRow(input, addStage);
        }
        addStage.run();
        return input;
    }

    private Assembly filter(Assembly input, Expression condition, Set<Variable> needed) {
        return evaluating(
                input,
                List.of(condition),
                () -> narrowing(input, needed, (in, out) -> new FilterOperator(condition, in, out, scope)));
    }

    private Assembly project(PlanNode node, List<Assignment> assignments, Set<Variable> needed) {
        List<Assignment> wanted = assignments.stream()
                .filter(each -> needed.contains(each.variable()) || Expressions.isVolatile(each.value()))
                .toList();
        List<Expression> values = wanted.stream().map(Assignment::value).toList();
        Assembly input = assemble(node.input(), withVariablesOf(values, needed));
        Layout kept = input.layout().keeping(needed);
        List<Expression> outputs = new ArrayList<>(kept.variables());
        outputs.addAll(values);
        Layout output = kept.plus(wanted.stream().map(Assignment::variable).toList());
        return evaluating(input, values, () -> input.then(new ProjectOperator(outputs, input.layout(), scope), output));
    }

    private Assembly hashJoin(PlanNode node, Operation.HashJoin join, Set<Variable> read, Set<Variable> needed) {
        HashJoinOperator builder = team == null ? null : team.builderOf(node);
        List<JoinFilter> filters = builder != null ? builder.filters() : JoinFilter.of(join);
        Assembly outer = state.earlyFilters().below(node.input(), filters, () -> assemble(node.input(), read));
        if (builder != null) {
            return outer.then(new SharedJoinOperator(join, builder, outer.layout(), needed, scope), builder.layout());
        }
        Assembly inner = inTeam(null).assemble(node.inputs().getLast(), read);
        HashJoinOperator operator = new HashJoinOperator(
                join, outer.layout(), inner, node.inputs().getLast().rows(), filters, needed, scope, state);
        if (team != null) {
            team.addBuilder(node, operator);
        }
        return outer.then(operator, operator.layout());
    }

    private Assembly sort(PlanNode node, Operation.Sort sort, Set<Variable> read, Set<Variable> needed) {
        TopFilter top = new TopFilter(sort.keys().getFirst().value());
        List<TopFilter> filters = sort.bound() == null ? List.of() : List.of(top);
        Assembly input = state.earlyFilters()
                .below(node.input(), filters, () -> draining().assemble(node.input(), read));
        return narrowing(input, needed, (in, out) -> new SortOperator(sort, top, in, out, scope, state, profile(node)));
    }

    private Assembly nestedLoop(PlanNode node, Operation.NestedLoop loop, Assembly outer, Set<Variable> needed) {
        Correlation correlation = new Correlation(outer.layout(), Set.copyOf(loop.correlation()), scope);
        Assembly inner = within(correlation.scope()).assemble(node.inputs().getLast(), needed);
        NestedLoopOperator operator = new NestedLoopOperator(loop.type(), outer.layout(), correlation, inner, needed);
        return outer.then(operator, operator.layout());
    }

    private Assembly aggregate(PlanNode node, Operation.Aggregate aggregate) {
        Set<Variable> read = withVariablesOf(Operation.expressions(aggregate), Set.of());
        Layout output = AggregateOperator.outputOf(aggregate);
        Team helpers = aggregate.calls().stream().allMatch(Parallelism::isMergeable)
                ? teamFor(node.input(), Operation.expressions(aggregate), true)
                : null;
        if (helpers == null) {
            Assembly input = draining().assemble(node.input(), read);
            return input.then(new AggregateOperator(aggregate, input.layout(), scope, state), output);
        }
        List<ParallelAggregate.Worker> workers = copies(helpers, node.input(), read).stream()
                .map(input -> new ParallelAggregate.Worker(
                        input.toPipeline(), new AggregateOperator(aggregate, input.layout(), scope, state)))
                .toList();
        return from(new ParallelAggregate(workers, helpers), output);
    }

    private Assembly with(PlanNode node, Operation.With with, Set<Variable> needed) {
        boolean writes = with.table().written() != null;
        Pipeline rows = eagerly(writes).pipeline(node.inputs().getLast(), with.columns());
        Spool spool = new Spool(rows, new Layout(with.columns()), writes, scope.version(with.correlation()), state);
        state.share(with.table(), spool::newReader);
        Assembly body = assemble(node.input(), needed);
        return writes ? body.then(new WriteCompletion(spool)) : body;
    }

    private Assembly append(PlanNode node, Operation.Append append, Set<Variable> needed) {
        Layout all = new Layout(append.outputs());
        Layout output = all.keeping(needed);
        List<Pipeline> branches = new ArrayList<>();
        for (int i = 0; i < node.inputs().size(); i++) {
            List<Variable> columns = Arrays.stream(all.indexesOf(output))
                    .mapToObj(append.columns().get(i)::get)
                    .toList();
            branches.add((team == null ? this : inTeam(team.branch(i)))
                    .pipeline(node.inputs().get(i), columns));
        }
        return from(new AppendSource(branches, team != null), output);
    }

    /// If the table's updates write whole rows, the columns that are not assigned come from the scan.
    private static Operation.Modify withKeptColumns(Operation.Modify modify) {
        TableReference target = modify.target();
        if (modify.verb() != Operation.Verb.UPDATE
                || !target.table().hasStorage()
                || !target.table().storage().updateNeedsWholeRow()) {
            return modify;
        }
        TreeMap<Integer, Variable> values = new TreeMap<>(modify.values());
        target.table()
                .liveColumns()
                .forEach(column -> values.putIfAbsent(column.index(), target.column(column.index())));
        return new Operation.Modify(modify.verb(), target, values);
    }

    private Assembly modify(PlanNode node, Operation.Modify modify, Set<Variable> needed) {
        Set<Variable> read = withVariablesOf(Operation.expressions(modify), needed);
        boolean inserts = modify.verb() == Operation.Verb.INSERT;
        BitSet named = new BitSet();
        ((Operation.Modify) node.operation()).values().keySet().forEach(named::set);
        boolean onView = modify.target().table().kind() == RelationKind.VIEW;
        if (!inserts) {
            read = onView
                    ? withVariablesOf(InsteadOperator.columnsOf(modify), read)
                    : Recheck.withAddresses(node.input(), read);
        }
        Assembly input = assemble(node.input(), read);
        Returning returning = new Returning(
                modify, input.layout(), needed, plan.statement().returnsRowsOf(modify.target()), state.context());
        Operator operator;
        if (onView) {
            operator = new InsteadOperator(modify, named, input.layout(), returning, state);
        } else if (inserts) {
            operator = new InsertOperator(modify, input.layout(), returning, state);
        } else {
            operator = new ChangeOperator(modify, named, node.input(), input.layout(), returning, this);
        }
        return withStatementTriggers(input.then(operator, returning.layout()), modify, named);
    }

    private Assembly withStatementTriggers(Assembly write, Operation.Modify modify, BitSet named) {
        TableDescriptor table = modify.target().table();
        return table.definition().triggers().isEmpty()
                ? write
                : write.then(new StatementTriggers(
                        table,
                        TriggerDescriptor.Event.valueOf(modify.verb().name()),
                        named,
                        state.afterRows(),
                        state.context()));
    }

    static Set<Variable> withVariablesOf(List<? extends Expression> expressions, Set<Variable> variables) {
        Set<Variable> all = new LinkedHashSet<>(variables);
        expressions.forEach(expression -> Expressions.addVariables(expression, all));
        return all;
    }
}
