package rubus.executor.analysis;

import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.ViewQuery;
import rubus.catalog.type.SqlType;
import rubus.executor.analysis.typing.Coercion;
import rubus.executor.analysis.typing.Names;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.logical.AnalyzedStatement;
import rubus.executor.logical.Expression;
import rubus.executor.logical.TableReference;
import rubus.executor.syntax.tree.FromItem;
import rubus.executor.syntax.tree.Modification;
import rubus.executor.syntax.tree.Plannable;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.Query;
import rubus.executor.syntax.tree.TypeName;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.executor.syntax.tree.With;
import rubus.storage.error.SqlException;

/// Analyzes statements, and the single expressions that utility commands hold.
public final class Analyzer {
    private Analyzer() {}

    /// Analyzes a query or a write, and takes the table locks that it needs.
    ///
    /// @param parameterTypes one for each of the client's parameters; `unknown` is to be inferred
    /// @param liftLiterals whether to turn literals into parameters where the plan can then serve other values
    public static AnalyzedStatement analyze(
            Plannable statement, List<SqlType> parameterTypes, boolean liftLiterals, FunctionContext context) {
        return analyze(statement, parameterTypes, liftLiterals, null, context);
    }

    /// The same for a statement that may be in a routine. If it is, its parameters are the variables that it mentions.
    public static AnalyzedStatement analyze(
            Plannable statement,
            List<SqlType> parameterTypes,
            boolean liftLiterals,
            @Nullable RoutineVariables variables,
            FunctionContext context) {
        return analyze(statement, parameterTypes, liftLiterals, variables, null, context);
    }

    /// @param earlier an attempt that found out too late what it should have done
    private static AnalyzedStatement analyze(
            Plannable statement,
            List<SqlType> parameterTypes,
            boolean liftLiterals,
            @Nullable RoutineVariables variables,
            @Nullable Analysis earlier,
            FunctionContext context) {
        Analysis analysis = new Analysis(context, parameterTypes);
        if (earlier != null) {
            analysis.addsWitnesses = earlier.addsWitnesses || earlier.lacksWitness;
            analysis.commonTables.learnFrom(earlier.commonTables);
            analysis.views.learnFrom(earlier.views);
            analysis.namedObjects = earlier.namedObjects;
        }
        Scope scope = Scope.ofStatement(liftLiterals, variables);
        Supplier<Relation> whole = () -> switch (statement) {
            case Query query -> analysis.queries.analyze(query, scope).resolved(analysis.coercion);
            case Modification modification -> new ModificationAnalyzer(analysis, modification, scope).analyze();
        };
        Relation result = analysis.views.isWithinAny() ? analysis.resolver.inStoredText(whole) : whole.get();
        if (analysis.parameters.reliesOnLiftedLiteral() || analysis.lacksWitness) {
            return analyze(statement, parameterTypes, false, variables, analysis, context);
        }
        if (analysis.commonTables.inlinedWrongly()) {
            return analyze(statement, parameterTypes, liftLiterals, variables, analysis, context);
        }
        return new AnalyzedStatement(
                command(statement),
                result.plan(),
                !(statement instanceof Modification write && write.returning().isEmpty()),
                result.columns().stream()
                        .map(column -> new AnalyzedStatement.ResultColumn(column.name(), column.variable()))
                        .toList(),
                variables == null ? analysis.parameters.types() : variables.parameterTypes(),
                analysis.parameters.lifted(),
                analysis.locks(),
                analysis.writerLocks(),
                analysis.rights.requirements());
    }

    /// The objects that a statement in a routine's body names.
    public static List<NamedObject> objectsNamedIn(
            Plannable statement, RoutineVariables variables, FunctionContext context) {
        Analysis start = new Analysis(context, List.of());
        List<NamedObject> found = new ArrayList<>();
        start.namedObjects = found;
        analyze(statement, List.of(), false, variables, start, context);
        return found;
    }

    /// The query that fills a materialized view.
    public static AnalyzedStatement queryOf(TableDescriptor view, FunctionContext context) {
        Analysis start = Views.refreshing(view, context);
        return analyze(start.views.queryOf(view), List.of(), false, null, start, context);
    }

    /// The statement that empties a materialized view, as no user's may.
    public static AnalyzedStatement deleteAll(TableDescriptor view, FunctionContext context) {
        QualifiedName name = new QualifiedName(null, ViewQuery.BY_OID, Integer.toUnsignedString(view.oid()), 0);
        Plannable delete =
                new Modification.Delete(With.NONE, new FromItem.Table(name, null), List.of(), null, List.of());
        return analyze(delete, List.of(), false, null, Views.refreshing(view, context), context);
    }

    public static SqlType type(TypeName name, Catalog catalog) {
        return Names.type(name, catalog);
    }

    /// The column's default, cast to its type; NULL if it has none or is generated.
    public static Expression defaultValue(ColumnDescriptor column, FunctionContext context) {
        return new Assignments(new Analysis(context, List.of())).defaultValue(column);
    }

    /// The value that EXECUTE gives to the parameter with this number.
    public static Expression executeArgument(ValueExpression value, int number, SqlType type, FunctionContext context) {
        Analysis analysis = new Analysis(context, List.of());
        Operand operand = analysis.expressions(Scope.ofStatement(false).in(Clause.EXECUTE))
                .analyze(value);
        return analysis.coercion.assigned(
                operand,
                type,
                () -> new SqlException(
                                DATATYPE_MISMATCH,
                                "parameter $%d of type %s cannot be coerced to the expected type %s"
                                        .formatted(number, operand.dataType(), type.type()))
                        .hint(Coercion.REWRITE_OR_CAST));
    }

    /// The WHERE of COPY FROM, over the columns of `table`.
    public static Expression copyCondition(ValueExpression condition, TableReference table, FunctionContext context) {
        return TableExpressions.over(table, Clause.COPY_WHERE, new Analysis(context, List.of()))
                .condition("WHERE", condition);
    }

    private static AnalyzedStatement.Command command(Plannable statement) {
        return switch (statement) {
            case Query _ -> AnalyzedStatement.Command.SELECT;
            case Modification.Insert _ -> AnalyzedStatement.Command.INSERT;
            case Modification.Update _ -> AnalyzedStatement.Command.UPDATE;
            case Modification.Merge _ -> AnalyzedStatement.Command.MERGE;
            case Modification.Delete _ -> AnalyzedStatement.Command.DELETE;
        };
    }
}
