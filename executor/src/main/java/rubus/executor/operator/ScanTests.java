package rubus.executor.operator;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import rubus.executor.expression.Evaluator;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.expression.FilterTranslator;
import rubus.executor.expression.Scope;
import rubus.executor.logical.Attribute;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.Plans;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.storage.filter.RowTest;
import rubus.storage.filter.ScanCounters;
import rubus.storage.filter.ScanFilter;
import rubus.storage.filter.Term;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;

/// The conditions of a sequential scan that storage may apply, and the [EarlyFilter]s of operators above it.
final class ScanTests {
    private final List<RowTest> tests = new ArrayList<>();
    private final List<Expression> remaining = new ArrayList<>();
    private final Selection[] turns = {new Selection(), new Selection(), new Selection()};

    private record Condition(int[] positions, Supplier<ScanFilter> translator, boolean cannotFail, Evaluator evaluator)
            implements RowTest {
        @Override
        public ScanFilter summary() {
            return translator.get();
        }

        @Override
        public void select(Batch rows, Selection candidates, Selection passed) {
            evaluator.select(rows, candidates, passed);
        }
    }

    private record Early(int[] positions, Term column, EarlyFilter filter) implements RowTest {
        @Override
        public ScanFilter summary() {
            return filter.summary(column);
        }

        @Override
        public boolean cannotFail() {
            return true;
        }

        @Override
        public boolean isOptional() {
            return true;
        }

        @Override
        public void select(Batch rows, Selection candidates, Selection passed) {
            filter.select(rows.column(positions[0]), candidates, passed);
        }
    }

    ScanTests(List<Expression> conditions, TableReference scanned, Layout stored, Scope scope) {
        ExpressionCompiler compiler = stored.compiler(scope);
        for (Expression condition : conditions) {
            List<Variable> columns = Expressions.variables(condition).stream()
                    .filter(variable -> Plans.belongsTo(variable, scanned))
                    .toList();
            // A condition that can fail must not overtake one that was written before it.
            boolean cannotFail = Expressions.cannotFail(condition);
            if ((cannotFail || remaining.isEmpty())
                    && isSelfContained(condition)
                    && columns.stream().allMatch(column -> isPlain(column, stored))) {
                tests.add(new Condition(
                        stored.indexesOf(new Layout(columns)),
                        new FilterTranslator(condition, scanned, scope),
                        cannotFail,
                        compiler.compile(condition)));
            } else {
                remaining.add(condition);
            }
        }
    }

    void add(EarlyFilter filter, Variable.Column column, Layout stored) {
        if (isPlain(column, stored) && column.attribute() instanceof Attribute.Value(int tableColumn)) {
            tests.add(new Early(new int[] {stored.indexOf(column)}, new Term.Column(tableColumn), filter));
        }
    }

    List<RowTest> tests() {
        return tests;
    }

    /// The conditions that are not among the tests.
    List<Expression> remaining() {
        return remaining;
    }

    /// The rows of a batch that pass the tests, for a scanner that has not applied them.
    Selection apply(Batch rows, int segment, NodeProfile profile) {
        Selection open = turns[turns.length - 1];
        open.selectFirst(rows.size());
        for (int i = 0; i < tests.size() && !open.isEmpty(); i++) {
            Selection passed = turns[i % 2];
            tests.get(i).select(rows, open, passed);
            if (tests.get(i).isOptional()) {
                profile.countersOf(segment).add(ScanCounters.REMOVED_EARLY, open.size() - passed.size());
            } else {
                profile.recordScanned(segment, open.size() - passed.size(), 0);
            }
            open = passed;
        }
        return open;
    }

    private static boolean isSelfContained(Expression condition) {
        return !Expressions.isVolatile(condition)
                && !Expressions.hasSubquery(condition)
                && !Expressions.callsRoutine(condition);
    }

    private static boolean isPlain(Variable column, Layout stored) {
        return ((Variable.Column) column).attribute() instanceof Attribute.Value && stored.indexOf(column) >= 0;
    }
}
