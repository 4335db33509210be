package rubus.catalog.system;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.plugin.Extension;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.schema.Dependency;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.Role;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;

/// Creates and drops schemas, and the extensions that are recorded in them, in a session's transaction.
public final class NamespaceEditor {
    private final FunctionContext session;
    private final SessionCatalog catalog;
    private final CatalogStore store;

    public NamespaceEditor(FunctionContext session) {
        this.session = session;
        this.catalog = SessionCatalog.of(session);
        this.store = catalog.shared().store();
    }

    /// Finds a schema and locks it: weakly to create something in it, or in every way to drop it.
    public @Nullable Namespace lock(String name, LockMode mode) {
        Namespace namespace = name.equals(Namespace.TEMPORARY_ALIAS) ? null : catalog.namespace(name);
        while (namespace != null) {
            new Dependencies(session).lock(ObjectAddress.Kind.SCHEMA.address(namespace.oid()), mode);
            Namespace current = catalog.namespace(name);
            if (namespace.equals(current)) {
                return namespace;
            }
            namespace = current;
        }
        return null;
    }

    /// Returns false if the name is taken.
    public boolean create(String name, Role owner) {
        Transaction transaction = session.transaction();
        if (!claim(name)) {
            return false;
        }
        catalog.edits().add(transaction, Set.of(CatalogTables.NAMESPACE.oid()));
        store.insert(
                transaction,
                List.of(DefinitionRows.of(new Namespace(transaction.manager().nextOid(), name, owner.oid()))));
        return true;
    }

    /// Makes a schema the one for the session's temporary objects, for as long as it exists.
    public void adoptAsTemporary(Namespace namespace) {
        catalog.setTemporarySchema(namespace.oid());
    }

    /// Renames a schema that the caller has locked. Returns false if the name is taken.
    public boolean rename(Namespace namespace, String name) {
        if (!claim(name)) {
            return false;
        }
        // What is cached about an object holds the name of its schema.
        Set<Integer> stale = new HashSet<>(Set.of(CatalogTables.NAMESPACE.oid()));
        catalog.relations().stream()
                .filter(relation -> relation.namespace().oid() == namespace.oid())
                .forEach(relation -> stale.add(relation.oid()));
        new Dependencies(session)
                .on(ObjectAddress.Kind.SCHEMA.address(namespace.oid()))
                .forEach(each -> stale.addAll(
                        List.of(each.dependent().oid(), each.dependent().kind().catalog())));
        catalog.edits().add(session.transaction(), stale);
        store.update(session.transaction(), DefinitionRows.of(namespace).set("nspname", name), List.of("nspname"));
        return true;
    }

    private boolean claim(String name) {
        return NameLocks.claim(
                session.transaction(),
                NameLocks.tag(catalog, CatalogTables.NAMESPACE, name),
                () -> catalog.namespace(name) == null);
    }

    public boolean isBuiltIn(Namespace namespace) {
        return store.builtIns().namespace(namespace.oid()) != null;
    }

    /// Drops a schema that the caller has locked and emptied.
    public void drop(Namespace namespace) {
        new DefaultPrivileges(session).forgetSchema(namespace.oid());
        catalog.edits().add(session.transaction(), Set.of(CatalogTables.NAMESPACE.oid()));
        store.delete(session.transaction(), DefinitionRows.of(namespace));
    }

    public List<Extension> availableExtensions() {
        return store.builtIns().extensions();
    }

    /// Whether an extension that has been created in a schema lends it a built-in function.
    public boolean lendsFunction(String schema, String function) {
        Namespace namespace = catalog.namespace(schema);
        return namespace != null
                && availableExtensions().stream()
                        .filter(extension -> extension.functions().contains(function))
                        .anyMatch(extension -> extensions()
                                .anyMatch(row -> row.getString("extname").equals(extension.name())
                                        && row.getInt("extnamespace") == namespace.oid()));
    }

    public @Nullable String extensionName(int oid) {
        return extensions()
                .filter(row -> row.getInt("oid") == oid)
                .map(row -> row.getString("extname"))
                .findFirst()
                .orElse(null);
    }

    /// Creates an extension that [#lockExtension] did not find.
    public void createExtension(Extension extension, Namespace namespace, Role owner) {
        SystemRow row = row(session.transaction().manager().nextOid(), extension, namespace, owner.oid());
        store.insert(
                session.transaction(),
                List.of(row, dependencyOf(row), Comments.row(addressOf(row), extension.comment())));
    }

    /// Drops an extension that the caller has locked.
    public void dropExtension(ObjectAddress extension) {
        if (Relation.isBuiltIn(extension.oid())) {
            throw SqlException.notSupported("dropping extension \"" + extensionName(extension.oid()) + '"');
        }
        extensions()
                .filter(row -> addressOf(row).equals(extension))
                .forEach(row -> store.delete(session.transaction(), row));
    }

    /// Waits for others who create or drop the extension, and finds it if it exists then.
    public @Nullable ObjectAddress lockExtension(String name) {
        session.transaction().lock(NameLocks.tag(catalog, CatalogTables.EXTENSION, name), LockMode.EXCLUSIVE);
        return extensions()
                .filter(row -> row.getString("extname").equals(name))
                .map(NamespaceEditor::addressOf)
                .findFirst()
                .orElse(null);
    }

    static SystemRow row(int oid, Extension extension, Namespace namespace, int owner) {
        return new SystemRow(CatalogTables.EXTENSION)
                .set("oid", oid)
                .set("extname", extension.name())
                .set("extowner", owner)
                .set("extnamespace", namespace.oid())
                .set("extversion", extension.version());
    }

    private static ObjectAddress addressOf(SystemRow extension) {
        return ObjectAddress.Kind.EXTENSION.address(extension.getInt("oid"));
    }

    private static SystemRow dependencyOf(SystemRow extension) {
        ObjectAddress schema = ObjectAddress.Kind.SCHEMA.address(extension.getInt("extnamespace"));
        return DependencyRows.of(addressOf(extension), schema, Dependency.Strength.NORMAL);
    }

    private Stream<SystemRow> extensions() {
        try (Snapshot snapshot = session.transaction().latestSnapshot()) {
            return store.all(CatalogTables.EXTENSION, snapshot).stream();
        }
    }
}
