package rubus.executor.command;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INSUFFICIENT_PRIVILEGE;
import static rubus.storage.error.SqlState.INVALID_TABLE_DEFINITION;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.privilege.Securable;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.ForeignKey;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.Role;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.Access;
import rubus.catalog.system.NamespaceEditor;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.relation.TruncateCommand;
import rubus.executor.command.removal.Removal;
import rubus.executor.syntax.tree.Definition;
import rubus.storage.error.SqlException;
import rubus.storage.file.Fork;
import rubus.storage.lock.LockMode;
import rubus.storage.transaction.TransactionListener;
import rubus.storage.transaction.Xid;

/// One session's temporary objects. They are ordinary ones in a schema of its own, which is made on first use and
/// dropped when the session ends, or after a crash when the server starts.
public final class TemporaryObjects {
    private final CommandContext context;

    /// The tables that are dropped or emptied at each commit.
    private final Map<Integer, Definition.OnCommit> actions = new LinkedHashMap<>();

    public TemporaryObjects(CommandContext context) {
        this.context = context;
    }

    /// The session's schema, which is made if need be.
    public Namespace schema() {
        Catalog catalog = context.catalog();
        context.requireUnrestricted("create temporary table");
        if (!Access.of(context).has(Securable.DATABASE, catalog.database().oid(), Privilege.TEMPORARY)) {
            throw new SqlException(
                    INSUFFICIENT_PRIVILEGE,
                    "permission denied to create temporary tables in database \""
                            + catalog.database().name() + '"');
        }
        Namespace schema = catalog.namespace(Namespace.TEMPORARY_ALIAS);
        if (schema == null) {
            String name = Namespace.TEMPORARY_PREFIX + context.processId();
            // An earlier session with this number may have failed to clear up.
            drop(Stream.ofNullable(catalog.namespace(name)));
            NamespaceEditor editor = new NamespaceEditor(context);
            editor.create(name, requireNonNull(catalog.role(Role.BOOTSTRAP_OID)));
            schema = catalog.requireNamespace(name);
            editor.adoptAsTemporary(schema);
        }
        return schema;
    }

    public void atCommit(Relation table, Definition.OnCommit action) {
        if (!table.namespace().isTemporary()) {
            throw new SqlException(INVALID_TABLE_DEFINITION, "ON COMMIT can only be used on temporary tables");
        }
        if (action != Definition.OnCommit.PRESERVE_ROWS) {
            actions.put(table.oid(), action);
        }
    }

    /// Carries out the `ON COMMIT` clauses. A transaction that has written nothing leaves nothing to do.
    public void beforeCommit() {
        if (actions.isEmpty() || context.transaction().backend().xid() == Xid.INVALID) {
            return;
        }
        Catalog catalog = context.catalog();
        context.transaction().deferredWork().runAll();
        List<Integer> gone = actions.keySet().stream()
                .filter(oid -> actions.get(oid) == Definition.OnCommit.DROP || catalog.relation(oid) == null)
                .toList();
        context.transaction().addListener(new TransactionListener() {
            @Override
            public void committed() {
                gone.forEach(actions::remove);
            }
        });
        context.transaction().advanceCommand();
        new Removal(context)
                .dropQuietly(tables(Definition.OnCommit.DROP)
                        .map(table -> ObjectAddress.ofRelation(table.oid()))
                        .toList());
        List<TableDescriptor> emptied = tables(Definition.OnCommit.DELETE_ROWS).toList();
        for (TableDescriptor table : emptied) {
            for (ForeignKey key : table.references()) {
                if (!actions.containsKey(key.child().table())) {
                    throw new SqlException(FEATURE_NOT_SUPPORTED, "unsupported ON COMMIT and foreign key combination")
                            .detail("Table \""
                                    + requireNonNull(
                                                    catalog.relation(key.child().table()))
                                            .name() + "\" references \"" + table.name()
                                    + "\", but they do not have the same ON COMMIT setting.");
                }
            }
        }
        emptied.stream()
                .filter(table -> table.storage().size(Fork.MAIN, FunctionContext.COORDINATOR) > 0)
                .forEach(table -> TruncateCommand.empty(table, context));
    }

    /// Drops the session's temporary objects, with whatever depends on them.
    public void discard() {
        drop(Stream.ofNullable(context.catalog().namespace(Namespace.TEMPORARY_ALIAS)));
    }

    /// Drops what sessions have left in the database. For when there are none.
    public void discardLeftovers() {
        drop(context.catalog().namespaces().stream().filter(Namespace::isTemporary));
    }

    private Stream<TableDescriptor> tables(Definition.OnCommit action) {
        return actions.keySet().stream()
                .filter(oid -> actions.get(oid) == action)
                .flatMap(oid -> Stream.ofNullable(context.catalog().table(oid, LockMode.ACCESS_EXCLUSIVE)));
    }

    private void drop(Stream<Namespace> schemas) {
        new Removal(context)
                .dropQuietly(schemas.map(schema -> ObjectAddress.Kind.SCHEMA.address(schema.oid()))
                        .toList());
    }
}
