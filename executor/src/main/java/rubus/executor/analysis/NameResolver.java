package rubus.executor.analysis;

import static rubus.storage.error.SqlState.AMBIGUOUS_ALIAS;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Intrinsic;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.logical.Expression;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// Finds the columns and whole rows that names stand for, searching from the innermost query outwards.
final class NameResolver {
    private record Found(Source source, QueryLevel level) {}

    private final Analysis analysis;
    private final Scope scope;

    NameResolver(Analysis analysis, Scope scope) {
        this.analysis = analysis;
        this.scope = scope;
    }

    Operand column(ValueExpression.Column reference) {
        List<String> names = reference.names();
        String name = names.getLast();
        int position = reference.position();
        if (scope.clause() == Clause.PARTITION_BOUND) {
            throw new SqlException(
                    SqlState.FEATURE_NOT_SUPPORTED, "cannot use column reference in partition bound expression");
        }
        if (scope.clause() == Clause.DEFAULT) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "cannot use column reference in DEFAULT expression")
                    .at(position);
        }
        if (names.size() > 1) {
            Found found = requireSource(names.subList(0, names.size() - 1), name, position);
            Column column = found.source.column(name, position);
            if (column == null) {
                throw NameErrors.undefinedColumn(scope, found.source.name(), name, position);
            }
            return mention(found, column, position);
        }
        for (Scope level : scope.outwards()) {
            Operand column = unqualified(level, name, position);
            if (column != null) {
                return column;
            }
        }
        Found row = source(QualifiedName.of(name, position));
        if (row == null) {
            throw NameErrors.undefinedColumn(scope, null, name, position);
        }
        return wholeRow(row, position);
    }

    /// Whether this level's FROM has a column of the name, which in GROUP BY wins over an output column.
    boolean isInputColumn(String name, int position) {
        return scope.sources().stream()
                .anyMatch(source -> !source.is(Source.Trait.QUALIFIED_ONLY) && source.column(name, position) != null);
    }

    /// Whether an item of FROM of this name is in sight.
    boolean isSource(String name) {
        return source(QualifiedName.of(name, 0)) != null;
    }

    /// `table.*` as one value.
    Operand wholeRow(ValueExpression.Star star) {
        return wholeRow(requireSource(star.qualifier(), "*", star.position()), star.position());
    }

    /// `*` or `table.*` as separate values.
    List<Output> expand(ValueExpression.Star star) {
        List<Found> sources = star.qualifier().isEmpty()
                ? scope.sources().stream()
                        .filter(source -> !source.is(Source.Trait.QUALIFIED_ONLY))
                        .map(source -> new Found(source, scope.level()))
                        .toList()
                : List.of(requireSource(star.qualifier(), "*", star.position()));
        if (sources.isEmpty()) {
            throw new SqlException(SYNTAX_ERROR, "SELECT * with no tables specified is not valid").at(star.position());
        }
        List<Output> outputs = new ArrayList<>();
        for (Found found : sources) {
            found.source
                    .columns()
                    .forEach(column -> outputs.add(new Output(column.name(), mention(found, column, star.position()))));
        }
        return outputs;
    }

    private @Nullable Operand unqualified(Scope level, String name, int position) {
        Operand result = null;
        for (Source source : level.sources()) {
            Column column = source.is(Source.Trait.QUALIFIED_ONLY) ? null : source.column(name, position);
            if (column != null) {
                if (result != null) {
                    throw NameErrors.ambiguousColumn(name, position);
                }
                result = mention(new Found(source, level.level()), column, position);
            }
        }
        return result;
    }

    private Found requireSource(List<String> qualifier, String column, int position) {
        String whole = String.join(".", qualifier) + "." + column;
        if (qualifier.size() > 3) {
            throw new SqlException(SYNTAX_ERROR, "improper qualified name (too many dotted names): " + whole)
                    .at(position);
        }
        QualifiedName name = QualifiedName.of(qualifier, position);
        if (name.database() != null && !name.database().equals(analysis.context.database())) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "cross-database references are not implemented: " + whole)
                    .at(position);
        }
        Found found = source(name);
        if (found == null) {
            throw NameErrors.missingSource(scope, name);
        }
        return found;
    }

    private @Nullable Found source(QualifiedName name) {
        for (Scope level : scope.outwards()) {
            List<Source> named = level.sources().stream()
                    .filter(source -> source.isNamed(name))
                    .toList();
            if (named.size() > 1) {
                throw new SqlException(AMBIGUOUS_ALIAS, "table reference \"" + name.name() + "\" is ambiguous")
                        .at(name.position());
            }
            if (!named.isEmpty()) {
                return new Found(named.getFirst(), level.level());
            }
        }
        return null;
    }

    private Operand.Value mention(Found found, Column column, int position) {
        Source source = found.source;
        if (source.is(Source.Trait.NOT_LATERAL) || source.is(Source.Trait.WRITTEN)) {
            throw NameErrors.outOfReach(source, position);
        }
        analysis.rights.reads(column.variable());
        analysis.mentions.add(new Analysis.Mention(
                column.variable(),
                found.level,
                NameErrors.qualifiedName(found.level, source, column),
                found.level != scope.level(),
                position));
        if (analysis.trace != null) {
            analysis.trace.mentions(scope, source, column);
        }
        return column.at(position);
    }

    private Operand wholeRow(Found found, int position) {
        Source source = found.source;
        List<Expression> values = source.columns().stream()
                .map(column -> mention(found, column, position).expression())
                .toList();
        if (source.kind() == Source.Kind.SCALAR_FUNCTION) {
            return source.columns().getFirst().at(position);
        }
        TableReference table = source.table();
        DataType rowType = table == null
                ? null
                : analysis.context.catalog().rowType(table.table().oid());
        Expression row = rowType == null
                ? Records.of(source.columns(), position, analysis.coercion).expression()
                : analysis.coercion.intrinsic(Intrinsic.ROW, values, SqlType.of(rowType));
        // As in PostgreSQL 15, the row of a join is just its columns, and so is never NULL itself.
        if (source.is(Source.Trait.NULLABLE) && source.kind() != Source.Kind.JOIN) {
            Variable witness = source.witness();

            if (witness == null) {
                analysis.lacksWitness = true;
            } else {
                row = Nodes.ifThenElse(new Expression.IsNull(witness), Expression.Constant.nullOf(row.type()), row);
            }
        }
        if (analysis.trace != null) {
            analysis.trace.mentionsRow(scope, source, row);
        }
        return new Operand.Value(
                row, position, source.columns().stream().map(Column::asField).toList());
    }
}
