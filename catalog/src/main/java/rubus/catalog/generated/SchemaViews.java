package rubus.catalog.generated;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.DefinitionText;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.Role;
import rubus.catalog.schema.TableDefinition;

/// The views that present tables, indexes and roles by name.
final class SchemaViews {
    private static final String HIDDEN_PASSWORD = "********";

    static final List<SystemRelation> ALL = List.of(
            SystemRelation.view(
                    12033,
                    "pg_tables",
                    """
                    schemaname name, tablename name, tableowner name, tablespace name, hasindexes bool, hasrules bool,
                    hastriggers bool, rowsecurity bool""",
                    (context, _) -> tables(context.catalog()).map(table -> table(context.catalog(), table))),
            SystemRelation.view(
                    12043,
                    "pg_indexes",
                    "schemaname name, tablename name, indexname name, tablespace name, indexdef text",
                    (context, _) -> tables(context.catalog())
                            .flatMap(table -> table.indexes().stream().map(index -> index(table, index)))),
            SystemRelation.view(
                    12000,
                    "pg_roles",
                    """
                    rolname name, rolsuper bool, rolinherit bool, rolcreaterole bool, rolcreatedb bool, rolcanlogin bool,
                    rolreplication bool, rolconnlimit int4, rolpassword text, rolvaliduntil timestamptz,
                    rolbypassrls bool, rolconfig text[], oid oid""",
                    (context, _) -> context.catalog().roles().stream().map(SchemaViews::role)),
            SystemRelation.view(
                    12014,
                    "pg_user",
                    """
                    usename name, usesysid oid, usecreatedb bool, usesuper bool, userepl bool, usebypassrls bool,
                    passwd text, valuntil timestamptz, useconfig text[]""",
                    (context, _) -> context.catalog().roles().stream()
                            .filter(Role::canLogin)
                            .map(SchemaViews::user)));

    private SchemaViews() {}

    /// A table that is dropped while the view is read is left out.
    private static Stream<TableDefinition> tables(Catalog catalog) {
        return catalog.relations().stream()
                .filter(relation -> relation.kind() == RelationKind.TABLE)
                .flatMap(relation -> Stream.ofNullable(catalog.definition(relation.oid())));
    }

    private static @Nullable Object[] table(Catalog catalog, TableDefinition table) {
        Relation relation = table.relation();
        Role owner = catalog.role(relation.owner());
        String ownerName = owner == null ? null : owner.name();
        return new @Nullable Object[] {
            relation.namespace().name(),
            relation.name(),
            ownerName,
            null,
            !table.indexes().isEmpty(),
            false,
            false,
            false
        };
    }

    private static @Nullable Object[] index(TableDefinition table, IndexDescriptor index) {
        Relation relation = table.relation();
        String definition = DefinitionText.index(table, index, relation.qualifiedName());
        return new @Nullable Object[] {relation.namespace().name(), relation.name(), index.name(), null, definition};
    }

    private static @Nullable Object[] role(Role role) {
        boolean all = role.superuser();
        return new @Nullable Object[] {
            role.name(), all, true, all, all, role.canLogin(), all, -1, HIDDEN_PASSWORD, null, all, null, role.oid()
        };
    }

    private static @Nullable Object[] user(Role role) {
        boolean all = role.superuser();
        return new @Nullable Object[] {role.name(), role.oid(), all, all, all, all, HIDDEN_PASSWORD, null, null};
    }
}
