package rubus.catalog.system;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.DUPLICATE_OBJECT;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.schema.Dependency;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TypeDefinition;
import rubus.catalog.type.DataType;
import rubus.catalog.type.TypeBody;
import rubus.catalog.type.TypeCategory;
import rubus.catalog.type.TypeName;
import rubus.catalog.type.Utf8;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.user.CompositeType;
import rubus.storage.error.SqlException;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionManager;
import rubus.storage.vector.Bytes;

/// Makes the catalog's rows follow a change of a type's definition, and keeps each relation's row type in step with it.
record TypeWriter(CatalogStore store, Transaction transaction) {
    /// The kinds of relation whose rows have a type, by their letters.
    private static final String KINDS_WITH_ROW_TYPE = "rvmpc";

    /// Writes the difference, for the type and for its array type.
    ///
    /// @param before null for a new type
    /// @param after null for one that is dropped
    void write(@Nullable TypeDefinition before, @Nullable TypeDefinition after) {
        write(before, after, null);
    }

    private void write(@Nullable TypeDefinition before, @Nullable TypeDefinition after, @Nullable Relation relation) {
        int arrayOid = Types.arrayOf(
                        requireNonNull(before != null ? before : after).type())
                .oid();
        boolean newName = after != null
                && (before == null
                        || !before.name().equals(after.name())
                        || !before.namespace().equals(after.namespace()));
        if (newName) {
            vacate(requireNonNull(after).namespace(), after.name());
        }
        TypeDefinition array = before == null ? null : read(reader -> reader.definition(arrayOid));
        writeRows(before, after, relation);
        if (after == null || newName) {
            writeRows(array, after == null ? null : arrayOf(after), null);
        }
    }

    /// Gives a new relation a row type, if its kind has one. Returns the type's OID, or 0.
    int addRowType(Relation relation) {
        if (KINDS_WITH_ROW_TYPE.indexOf(relation.kind().code()) < 0) {
            return 0;
        }
        TransactionManager counter = transaction.manager();
        int arrayOid = counter.nextOid();
        DataType type = new CompositeType(
                TypeName.ofUser(counter.nextOid(), relation.name(), arrayOid, TypeCategory.COMPOSITE));
        TypeBody body = new TypeBody.Fields(relation.oid(), List.of(), List.of());
        try {
            write(
                    null,
                    new TypeDefinition(type, relation.namespace(), relation.name(), relation.owner(), body),
                    relation);
        } catch (SqlException e) {
            throw e.state() != DUPLICATE_OBJECT || relation.kind() == RelationKind.COMPOSITE_TYPE
                    ? e
                    : e.hint("A relation has an associated type of the same name, so you must use a name that"
                            + " doesn't conflict with any existing type.");
        }
        return type.oid();
    }

    /// Follows a relation to its new name or schema, or with null drops its row type. Its own row must still be there.
    void moveRowType(int relation, @Nullable Relation moved) {
        TypeDefinition type = read(reader -> reader.definition(reader.rowTypeOid(relation)));
        if (type != null) {
            write(type, moved == null ? null : type.withName(moved.namespace(), moved.name()), moved);
        }
    }

    /// Fails if a name is taken, unless by an array type, which steps aside.
    private void vacate(Namespace namespace, String name) {
        TypeDefinition holder = read(reader -> reader.definition(reader.oid(namespace.oid(), name)));
        if (holder == null) {
            return;
        }
        if (holder.body() != null) {
            throw new SqlException(DUPLICATE_OBJECT, "type \"" + name + "\" already exists");
        }
        writeRows(holder, holder.withName(namespace, arrayName(namespace, name)), null);
    }

    private TypeDefinition arrayOf(TypeDefinition element) {
        Namespace namespace = element.namespace();
        return new TypeDefinition(
                Types.arrayOf(element.type()), namespace, arrayName(namespace, element.name()), element.owner(), null);
    }

    /// The element type's name behind an underscore, cut and numbered as far as it takes to make it a new one.
    private String arrayName(Namespace namespace, String element) {
        for (int attempt = 0; ; attempt++) {
            String suffix = attempt < 2 ? "" : "_" + attempt;
            Bytes stem = Bytes.of((attempt == 0 ? "_" : "__") + element);
            String name = Utf8.clip(stem, Relation.MAX_NAME_BYTES - suffix.length()) + suffix;
            if (read(reader -> reader.oid(namespace.oid(), name)) == 0) {
                return name;
            }
        }
    }

    /// The old dependencies are read and not worked out, since whoever drops an object may have cleared some already.
    private void writeRows(
            @Nullable TypeDefinition before, @Nullable TypeDefinition after, @Nullable Relation relation) {
        List<SystemRow> oldRows = new ArrayList<>();
        if (before != null) {
            oldRows.addAll(TypeRows.of(before));
            oldRows.addAll(rowsOf(storedDependencies(before)));
        }
        List<SystemRow> newRows = new ArrayList<>();
        if (after != null) {
            newRows.addAll(TypeRows.of(after));
            newRows.addAll(rowsOf(TypeRows.dependencies(after, relation)));
        } else if (before != null) {
            new Comments(store, transaction).forget(ObjectAddress.Kind.TYPE.address(before.oid()));
        }
        store.replace(transaction, oldRows, newRows);
        checksOf(before).stream()
                .filter(check -> !checksOf(after).contains(check))
                .forEach(new Comments(store, transaction)::forget);
    }

    private List<Dependency> storedDependencies(TypeDefinition type) {
        ObjectAddress self = ObjectAddress.Kind.TYPE.address(type.oid());
        try (Snapshot snapshot = transaction.latestSnapshot()) {
            List<Dependency> stored = new ArrayList<>(DependencyRows.from(self, store, snapshot));
            checksOf(type).forEach(check -> stored.addAll(DependencyRows.from(check, store, snapshot)));
            if (type.body() instanceof TypeBody.Fields fields) {
                DependencyRows.from(ObjectAddress.ofRelation(fields.relation()), store, snapshot).stream()
                        .filter(each -> each.referenced().equals(self))
                        .forEach(stored::add);
            }
            return stored;
        }
    }

    private static List<SystemRow> rowsOf(List<Dependency> dependencies) {
        return dependencies.stream()
                .map(each -> DependencyRows.of(each.dependent(), each.referenced(), each.strength()))
                .toList();
    }

    private <T extends @Nullable Object> T read(Function<TypeReader, T> query) {
        try (Snapshot snapshot = transaction.latestSnapshot()) {
            return query.apply(new TypeReader(store, snapshot));
        }
    }

    private static List<ObjectAddress> checksOf(@Nullable TypeDefinition type) {
        return type != null && type.body() instanceof TypeBody.Rules rules
                ? rules.checks().stream()
                        .map(check -> ObjectAddress.Kind.CONSTRAINT.address(check.oid()))
                        .toList()
                : List.of();
    }
}
