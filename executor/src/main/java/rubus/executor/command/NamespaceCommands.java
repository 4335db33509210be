package rubus.executor.command;

import static rubus.storage.error.SqlState.DUPLICATE_OBJECT;
import static rubus.storage.error.SqlState.DUPLICATE_SCHEMA;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.RESERVED_NAME;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.plugin.Extension;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.privilege.Securable;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Role;
import rubus.catalog.setting.ClientSettings;
import rubus.catalog.setting.Settings;
import rubus.catalog.system.Access;
import rubus.catalog.system.NamespaceEditor;
import rubus.catalog.system.PrivilegeEditor;
import rubus.catalog.type.Keywords;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.RoleNames;
import rubus.executor.command.common.Targets;
import rubus.executor.syntax.tree.Definition;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.lock.LockMode;
import rubus.storage.vector.Vector;

/// Creates and removes schemas and extensions.
final class NamespaceCommands {
    private final CommandContext context;
    private final Catalog catalog;
    private final NamespaceEditor editor;
    private final Targets targets;

    NamespaceCommands(CommandContext context) {
        this.context = context;
        this.catalog = context.catalog();
        this.editor = new NamespaceEditor(context);
        this.targets = new Targets(context);
    }

    void createSchema(Definition.CreateSchema statement) {
        Role owner = statement.owner() == null ? targets.owner() : RoleNames.pin(statement.owner(), context);
        String name = statement.name() == null ? owner.name() : statement.name();
        requireCreator();
        Access.of(context).requireMember(owner);
        checkName(name);
        if (editor.create(name, owner)) {
            new PrivilegeEditor(context)
                    .applyDefaults(
                            Securable.SCHEMA, catalog.requireNamespace(name).oid(), owner.oid(), null);
            context.runAs(owner.oid(), () -> {
                createElements(name, statement.elements());
                return null;
            });
        } else {
            targets.failOrSkip(duplicate(name), statement.ifNotExists());
        }
    }

    /// The elements see the new schema first, and are made kind by kind, so that they may come in any order.
    private void createElements(String schema, List<Definition> elements) {
        if (elements.isEmpty()) {
            return;
        }
        List<Class<?>> order = List.of(
                Definition.CreateSequence.class,
                Definition.CreateTable.class,
                Definition.CreateView.class,
                Definition.CreateIndex.class);
        Settings settings = context.settings();
        String path = settings.get(ClientSettings.SEARCH_PATH).text();
        settings.set(
                ClientSettings.SEARCH_PATH,
                Keywords.quoteIdentifier(schema) + (path.isBlank() ? "" : ", " + path),
                true);
        elements.stream()
                .sorted(Comparator.comparingInt(element ->
                        order.contains(element.getClass()) ? order.indexOf(element.getClass()) : order.size()))
                .forEach(element -> Definitions.execute(element, List.of(), new Vector[0], null, context));
        settings.set(ClientSettings.SEARCH_PATH, path, true);
    }

    void renameSchema(Definition.RenameSchema statement) {
        Namespace schema = editor.lock(statement.name(), LockMode.ACCESS_EXCLUSIVE);
        if (schema == null) {
            throw Catalog.undefinedNamespace(statement.name());
        }
        Access.of(context).requireOwner(Securable.SCHEMA, schema.oid(), schema.name());
        requireCreator();
        if (editor.isBuiltIn(schema) || schema.isTemporary()) {
            throw SqlException.notSupported("renaming a system schema");
        }
        checkName(statement.newName());
        if (!editor.rename(schema, statement.newName())) {
            throw duplicate(statement.newName());
        }
    }

    void createExtension(Definition.CreateExtension statement) {
        String name = statement.name();
        if (editor.lockExtension(name) != null) {
            targets.failOrSkip(
                    new SqlException(DUPLICATE_OBJECT, "extension \"" + name + "\" already exists"),
                    statement.ifNotExists());
            return;
        }
        Extension extension = editor.availableExtensions().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow(
                        () -> new SqlException(FEATURE_NOT_SUPPORTED, "extension \"" + name + "\" is not available"));
        if (!Access.of(context).isSuperuser()) {
            throw new SqlException(
                            SqlState.INSUFFICIENT_PRIVILEGE, "permission denied to create extension \"" + name + "\"")
                    .hint("Must be superuser to create this extension.");
        }
        if (statement.version() != null && !statement.version().equals(extension.version())) {
            throw new SqlException(
                    INVALID_PARAMETER_VALUE,
                    "extension \"" + name + "\" has no installation script nor update path for version \""
                            + statement.version() + "\"");
        }
        editor.createExtension(extension, targets.creationSchema(statement.schema()), targets.owner());
    }

    /// Finds and locks an extension; null if it is missing and that is no error.
    @Nullable
    ObjectAddress extension(String name, boolean ifExists) {
        ObjectAddress extension = editor.lockExtension(name);
        if (extension == null) {
            targets.failOrSkip(
                    new SqlException(UNDEFINED_OBJECT, "extension \"" + name + "\" does not exist"), ifExists);
        } else if (!Access.of(context).isSuperuser()) {
            throw Access.notOwner("extension", name);
        }
        return extension;
    }

    private static void checkName(String name) {
        if (name.startsWith("pg_")) {
            throw new SqlException(RESERVED_NAME, "unacceptable schema name \"" + name + "\"")
                    .detail("The prefix \"pg_\" is reserved for system schemas.");
        }
    }

    private static SqlException duplicate(String name) {
        return new SqlException(DUPLICATE_SCHEMA, "schema \"" + name + "\" already exists");
    }

    private void requireCreator() {
        Access.of(context)
                .require(
                        Securable.DATABASE,
                        catalog.database().oid(),
                        catalog.database().name(),
                        Privilege.CREATE);
    }
}
