package rubus.executor.analysis;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.SystemColumn;
import rubus.executor.logical.Attribute;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.executor.syntax.tree.FromItem;
import rubus.executor.syntax.tree.QualifiedName;

/// An item of FROM, as names find it.
///
/// @param name null for a join or subquery without an alias
/// @param table the table, if the item is one
/// @param witness a variable that is NULL only where an outer join made the row up
/// @param aliased whether the name is an alias, which no schema can qualify
/// @param traits how the item's place in a join changes the way it is seen
record Source(
        Kind kind,
        @Nullable String name,
        List<Column> columns,
        @Nullable TableReference table,
        @Nullable Variable witness,
        boolean aliased,
        Set<Trait> traits) {
    enum Kind {
        TABLE,
        VIEW,
        SUBQUERY,
        COMMON_TABLE,
        JOIN,
        /// Functions with several columns in all.
        FUNCTION,
        /// A function with one column, whose name as a whole row stands for that column.
        SCALAR_FUNCTION
    }

    enum Trait {
        /// A join above offers the columns, so only qualified names reach them here.
        QUALIFIED_ONLY,
        /// An outer join may make the whole row NULL.
        NULLABLE,
        /// It is the left side of a RIGHT or FULL join, as the right side sees it.
        NOT_LATERAL,
        /// It is the target of an UPDATE or DELETE, as FROM sees it.
        WRITTEN
    }

    static Source of(Kind kind, @Nullable String name, List<Column> columns) {
        return new Source(kind, name, columns, null, null, true, Set.of());
    }

    static Source ofTable(TableReference table, FromItem.@Nullable Alias alias) {
        List<Column> columns = table.table().liveColumns().stream()
                .map(column -> new Column(column.name(), table.column(column.index())))
                .toList();
        return new Source(
                Kind.TABLE,
                alias == null ? table.alias() : alias.name(),
                aliased(columns, alias),
                table,
                table.attribute(new Attribute.Hidden(SystemColumn.TABLEOID)),
                alias != null,
                Set.of());
    }

    /// A view, given the columns that its query makes.
    static Source ofView(TableReference view, List<Column> columns, FromItem.@Nullable Alias alias) {
        return new Source(
                Kind.VIEW,
                alias == null ? view.alias() : alias.name(),
                aliased(columns, alias),
                view,
                null,
                alias != null,
                Set.of());
    }

    static List<Column> aliased(List<Column> columns, FromItem.@Nullable Alias alias) {
        return alias == null ? columns : Column.renamed(columns, alias.columns(), "table \"" + alias.name() + '"', 0);
    }

    static List<Source> marked(List<Source> sources, Trait trait) {
        return sources.stream().map(source -> source.with(trait)).toList();
    }

    boolean is(Trait trait) {
        return traits.contains(trait);
    }

    Source with(Trait trait) {
        if (is(trait)) {
            return this;
        }
        Set<Trait> more = EnumSet.of(trait);
        more.addAll(traits);
        return new Source(kind, name, columns, table, witness, aliased, more);
    }

    /// The column of this name, system columns included; null if there is none.
    @Nullable
    Column column(String columnName, int position) {
        Column found = null;
        for (Column column : columns) {
            if (column.name().equals(columnName)) {
                if (found != null) {
                    throw NameErrors.ambiguousColumn(columnName, position);
                }
                found = column;
            }
        }
        if (found != null
                || table == null
                || (table.table().definition().view() != null && !table.table().hasStorage())) {
            return found;
        }
        SystemColumn hidden = SystemColumn.named(columnName);
        boolean exists = hidden == SystemColumn.GP_SEGMENT_ID || table.table().kind() != RelationKind.VIEW;
        return hidden != null && exists ? new Column(columnName, table.attribute(new Attribute.Hidden(hidden))) : null;
    }

    Source witnessedBy(Variable variable) {
        return new Source(kind, name, columns, table, variable, aliased, traits);
    }

    /// Two tables from different schemas may share a name, for a schema can tell them apart.
    boolean clashesWith(Source other) {
        boolean distinctTables = !aliased
                && !other.aliased
                && table != null
                && other.table != null
                && table.table().oid() != other.table.table().oid();
        return name != null && name.equals(other.name) && !distinctTables;
    }

    boolean isNamed(QualifiedName wanted) {
        return wanted.name().equals(name)
                && (wanted.schema() == null
                        || (!aliased
                                && table != null
                                && table.table().namespace().name().equals(wanted.schema())));
    }
}
