package rubus.executor.analysis;

import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.CastContext;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.ColumnDefault;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.IndexTraits;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.type.DataType;
import rubus.catalog.type.Keywords;
import rubus.catalog.type.SqlType;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.analysis.typing.RoutineTypes;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.Spellings;
import rubus.executor.logical.TableReference;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// Analyzes the expressions that are part of a table's definition, or that change it.
public final class TableExpressions {
    /// An expression that is to be printed. One that was read from the catalog has parameters for its columns.
    public record Spelled(Expression expression, Spellings spellings) {
        static Spelled of(FunctionContext context, Function<Analysis, Expression> analyze) {
            Analysis analysis = new Analysis(context, List.of(), Spellings.kept());
            return new Spelled(analyze.apply(analysis), analysis.spellings);
        }
    }

    private final FunctionContext context;

    public TableExpressions(FunctionContext context) {
        this.context = context;
    }

    /// A new default, cast to its column's type.
    public Spelled spellDefault(ValueExpression value, ColumnDescriptor column) {
        return Spelled.of(context, analysis -> new Assignments(analysis).defaultValue(value, column));
    }

    /// The default of a routine's parameter, cast to its type unless that is polymorphic.
    public Spelled spellParameterDefault(ValueExpression value, DataType type) {
        return Spelled.of(context, analysis -> {
            Operand operand = analysis.expressions(Scope.ofStatement(false).in(Clause.DEFAULT))
                    .analyze(value);
            return RoutineTypes.isPolymorphic(type)
                    ? analysis.coercion.unchanged(operand)
                    : analysis.coercion.argumentOf("DEFAULT", operand, type);
        });
    }

    /// The condition of a new CHECK constraint.
    public Spelled spellCheck(ValueExpression condition, TableReference table) {
        return Spelled.of(
                context, analysis -> over(table, Clause.CHECK, analysis).condition("CHECK", condition));
    }

    /// The condition of a new partial index.
    public Spelled spellPredicate(ValueExpression condition, TableReference table) {
        return Spelled.of(
                context,
                analysis -> over(table, Clause.INDEX_PREDICATE, analysis).condition("WHERE", condition));
    }

    /// An expression in the key of a new index.
    public Spelled spellKey(ValueExpression value, TableReference table) {
        return Spelled.of(
                context,
                analysis -> analysis.coercion.resolved(
                        over(table, Clause.INDEX_KEY, analysis).analyze(value)));
    }

    public Spelled spellPartitionKey(ValueExpression value, TableReference table) {
        return Spelled.of(
                context,
                analysis -> analysis.coercion.resolved(
                        over(table, Clause.PARTITION_KEY, analysis).analyze(value)));
    }

    /// A value in a partition's bound, cast to the type of its part of the key, which errors call `part`.
    public Expression boundValue(ValueExpression value, SqlType type, String part) {
        Analysis analysis = new Analysis(context, List.of());
        Operand operand = analysis.expressions(Scope.ofStatement(false).in(Clause.PARTITION_BOUND))
                .analyze(value);
        return analysis.coercion.assigned(
                operand,
                type,
                () -> new SqlException(
                                DATATYPE_MISMATCH,
                                "specified value cannot be cast to type " + type.type() + " for column \"" + part + '"')
                        .at(operand.position()));
    }

    /// What an index calls the column for an expression.
    public static String keyName(ValueExpression value) {
        String name = new OutputNames().of(value);
        return name.equals(OutputNames.ANONYMOUS) ? "expr" : name;
    }

    /// The expression of a new generated column, cast to its type.
    public Spelled spellGeneration(ValueExpression value, ColumnDescriptor column, TableReference table) {
        return Spelled.of(
                context,
                analysis -> new Assignments(analysis)
                        .fitDefault(over(table, Clause.GENERATION, analysis).analyze(value), column));
    }

    /// Any expression from the catalog, under its own type.
    public Spelled spell(StoredExpression stored, List<ColumnDescriptor> columns) {
        Analysis analysis = withColumns(columns, Spellings.kept());
        return new Spelled(analysis.coercion.unchanged(analysis.stored(stored.text())), analysis.spellings);
    }

    /// A condition or a part of a key, to be evaluated on the columns of `table`.
    public Expression on(TableReference table, StoredExpression stored) {
        Analysis analysis = withColumns(table.table().columns(), Spellings.ignored());
        return bind(analysis.coercion.resolved(analysis.stored(stored.text())), table);
    }

    /// The columns and expressions of an index's key.
    public List<Expression> keyOf(IndexDescriptor index, TableReference table) {
        return IntStream.range(0, index.keys().size())
                .mapToObj(part -> {
                    IndexTraits.Computed computed = index.expressionAt(part);
                    return computed == null
                            ? table.column(index.keys().get(part).column())
                            : on(table, computed.expression());
                })
                .toList();
    }

    /// What a column's default or generation expression gives it, to be evaluated on the columns of `table`.
    public Expression valueOf(ColumnDescriptor column, TableReference table) {
        ColumnDefault value = column.defaultValue();
        if (value == null) {
            return Analyzer.defaultValue(column, context);
        }
        Analysis analysis = withColumns(table.table().columns(), Spellings.ignored());
        return bind(
                new Assignments(analysis)
                        .fitDefault(analysis.stored(value.expression().text()), column),
                table);
    }

    /// The value that ALTER COLUMN TYPE gives a column.
    ///
    /// @param column as it is to become
    /// @param using null for the column's old value
    public Expression conversion(ColumnDescriptor column, @Nullable ValueExpression using, TableReference table) {
        Analysis analysis = new Analysis(context, List.of());
        Operand operand = using == null
                ? Operand.of(table.column(column.index()), 0)
                : over(table, Clause.TRANSFORM, analysis).analyze(using);
        String problem = "column \"" + column.name() + "\" cannot be cast automatically to type "
                + column.type().type();
        if (!analysis.coercion.allows(operand.dataType(), column.type().type(), CastContext.ASSIGNMENT)) {
            throw using == null
                    ? new SqlException(DATATYPE_MISMATCH, problem)
                            .hint("You might need to specify \"USING " + Keywords.quoteIdentifier(column.name()) + "::"
                                    + column.type().displayName() + "\".")
                    : new SqlException(DATATYPE_MISMATCH, "result of USING clause for " + problem)
                            .hint("You might need to add an explicit cast.");
        }
        return analysis.coercion.assigned(operand, column.type(), () -> new SqlException(DATATYPE_MISMATCH, problem));
    }

    static ExpressionAnalyzer over(TableReference table, Clause clause, Analysis analysis) {
        return analysis.expressions(Scope.ofStatement(false)
                .seeing(List.of(Source.ofTable(table, null)))
                .in(clause));
    }

    private Analysis withColumns(List<ColumnDescriptor> columns, Spellings spellings) {
        return new Analysis(
                context, columns.stream().map(ColumnDescriptor::type).toList(), spellings);
    }

    private static Expression bind(Expression expression, TableReference table) {
        return expression instanceof Expression.Parameter parameter
                ? table.column(parameter.index())
                : Expressions.mapChildren(expression, child -> bind(child, table));
    }
}
