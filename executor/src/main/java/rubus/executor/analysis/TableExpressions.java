package rubus.executor.analysis;

import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.CastContext;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.ConstraintDescriptor;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.type.DataType;
import rubus.catalog.type.Keywords;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.analysis.typing.RoutineTypes;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.Spellings;
import rubus.executor.logical.TableReference;
import rubus.executor.syntax.Parser;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// Analyzes the expressions that are part of a table's definition, or that change it.
public final class TableExpressions {
    /// An expression that is to be printed. One that was read from the catalog has parameters for its columns.
    public record Spelled(Expression expression, Spellings spellings) {}

    private final FunctionContext context;

    public TableExpressions(FunctionContext context) {
        this.context = context;
    }

    /// A new default, cast to its column's type.
    public Spelled spellDefault(ValueExpression value, ColumnDescriptor column) {
        Analysis analysis = new Analysis(context, List.of(), Spellings.kept());
        return new Spelled(new Assignments(analysis).defaultValue(value, column), analysis.spellings);
    }

    /// The default of a routine's parameter, cast to its type unless that is polymorphic.
    public Spelled spellParameterDefault(ValueExpression value, DataType type) {
        Analysis analysis = new Analysis(context, List.of(), Spellings.kept());
        Operand operand = analysis.expressions(Scope.ofStatement(false).in(Clause.DEFAULT))
                .analyze(value);
        return new Spelled(
                RoutineTypes.isPolymorphic(type)
                        ? analysis.coercion.unchanged(operand)
                        : analysis.coercion.argumentOf("DEFAULT", operand, type),
                analysis.spellings);
    }

    /// The condition of a new CHECK constraint.
    public Spelled spellCheck(ValueExpression condition, TableReference table) {
        Analysis analysis = new Analysis(context, List.of(), Spellings.kept());
        return new Spelled(over(table, Clause.CHECK, analysis).condition("CHECK", condition), analysis.spellings);
    }

    /// The condition of a CHECK constraint, under the types that the columns have in `table`.
    public Spelled spellCheck(StoredExpression condition, TableDefinition table) {
        Analysis analysis = withColumns(table.columns(), Spellings.kept());
        return new Spelled(condition(condition, analysis), analysis.spellings);
    }

    /// Any expression from the catalog, under its own type.
    public Spelled spell(StoredExpression stored, List<ColumnDescriptor> columns) {
        Analysis analysis = withColumns(columns, Spellings.kept());
        Operand operand = analysis.expressions(Scope.ofStatement(false).in(Clause.CHECK))
                .analyze(Parser.parseExpression(stored.text()));
        return new Spelled(analysis.coercion.unchanged(operand), analysis.spellings);
    }

    /// The condition of a CHECK constraint, to be evaluated on the columns of `table`.
    public Expression check(ConstraintDescriptor.Check check, TableReference table) {
        return bind(condition(check.condition(), withColumns(table.table().columns(), Spellings.ignored())), table);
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

    private static ExpressionAnalyzer over(TableReference table, Clause clause, Analysis analysis) {
        return analysis.expressions(Scope.ofStatement(false)
                .seeing(List.of(Source.ofTable(table, null)))
                .in(clause));
    }

    private Analysis withColumns(List<ColumnDescriptor> columns, Spellings spellings) {
        return new Analysis(
                context, columns.stream().map(ColumnDescriptor::type).toList(), spellings);
    }

    private static Expression condition(StoredExpression stored, Analysis analysis) {
        return analysis.expressions(Scope.ofStatement(false).in(Clause.CHECK))
                .condition("CHECK", Parser.parseExpression(stored.text()));
    }

    private static Expression bind(Expression expression, TableReference table) {
        return expression instanceof Expression.Parameter parameter
                ? table.column(parameter.index())
                : Expressions.mapChildren(expression, child -> bind(child, table));
    }
}
