package rubus.executor.command.routine;

import static rubus.storage.error.SqlState.AMBIGUOUS_FUNCTION;
import static rubus.storage.error.SqlState.DUPLICATE_FUNCTION;
import static rubus.storage.error.SqlState.UNDEFINED_FUNCTION;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Routine;
import rubus.catalog.function.Routines;
import rubus.catalog.privilege.Securable;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.Dependency;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.system.Access;
import rubus.catalog.system.CatalogEditor;
import rubus.catalog.system.Comments;
import rubus.catalog.system.Dependencies;
import rubus.catalog.system.PrivilegeEditor;
import rubus.catalog.system.RoutineCatalog;
import rubus.catalog.type.DataType;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.Targets;
import rubus.executor.command.removal.Removal;
import rubus.executor.function.catalog.FunctionNames;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.RoutineCommand;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.lock.LockMode;

/// CREATE, ALTER, DROP and COMMENT of functions and procedures.
public final class RoutineCommands {
    private final CommandContext context;
    private final RoutineCatalog routines;
    private final Dependencies dependencies;
    private final Targets targets;

    public RoutineCommands(CommandContext context) {
        this.context = context;
        this.routines = new RoutineCatalog(context);
        this.dependencies = new Dependencies(context);
        this.targets = new Targets(context);
    }

    public void execute(RoutineCommand command) {
        switch (command) {
            case RoutineCommand.Create create -> create(create);
            case RoutineCommand.Alter alter ->
                routines.replace(new RoutineProperties(alter.properties(), context)
                        .applyTo(owned(alter.kind(), alter.routine())));
            case RoutineCommand.Move move -> move(owned(move.kind(), move.routine()), move);
            case RoutineCommand.Drop drop -> drop(drop);
            case RoutineCommand.Comment comment ->
                new Comments(context).set(addressOf(owned(comment.kind(), comment.routine())), comment.text());
        }
    }

    /// The routine that a statement names, locked against other changes but not against calls.
    public Routine lock(RoutineCommand.Kind kind, RoutineCommand.Reference reference) {
        return lock(kind, reference, LockMode.SHARE_UPDATE_EXCLUSIVE);
    }

    public Routine lock(RoutineCommand.Kind kind, RoutineCommand.Reference reference, LockMode mode) {
        while (true) {
            Routine found = find(kind, reference);
            Routine locked = lock(found, mode);
            if (locked != null && locked.name().equals(found.name())) {
                return locked;
            }
        }
    }

    /// Ownership is checked before the wait too, so that nobody can hold up a routine that they may not touch.
    private Routine owned(RoutineCommand.Kind kind, RoutineCommand.Reference reference) {
        requireOwned(find(kind, reference));
        return requireOwned(lock(kind, reference));
    }

    private Routine requireOwned(Routine routine) {
        Access.of(context).requireOwner(Securable.FUNCTION, routine.oid(), routine.name());
        return routine;
    }

    private void create(RoutineCommand.Create statement) {
        context.catalog()
                .checkDatabase(statement.name().database(), statement.name().toString());
        Namespace schema = targets.creationSchema(statement.name().schema());
        RoutineCommand.Body body = statement.body();
        RoutineProperties properties = new RoutineProperties(statement.properties(), context);
        Routine.Language language = properties.language(body != null && body.isStandard());
        RoutineHeading heading = new RoutineHeading(statement, context);
        DataType result = heading.result();
        if (body == null) {
            throw RoutineHeading.invalid("no function body specified");
        }
        Access.of(context).requireUsage(result);
        heading.arguments().forEach(argument -> Access.of(context).requireUsage(argument.type()));
        String name = statement.name().name();
        List<DataType> inputs = heading.arguments().stream()
                .filter(each -> each.mode().isInput())
                .map(Routine.Argument::type)
                .toList();
        routines.lockName(schema, name);
        Routine old = existing(schema, name, inputs);
        if ((old != null && !statement.replaces()) || isBuiltIn(schema, name, inputs)) {
            throw new SqlException(
                    DUPLICATE_FUNCTION, "function \"" + name + "\" already exists with same argument types");
        }
        old = old == null ? null : lock(requireOwned(old), LockMode.SHARE_UPDATE_EXCLUSIVE);
        Routine routine = properties.applyTo(new Routine(
                old == null ? new CatalogEditor(context).newOid() : old.oid(),
                schema,
                name,
                old == null ? targets.owner().oid() : old.owner(),
                statement.kind() == RoutineCommand.Kind.PROCEDURE,
                heading.arguments(),
                result,
                statement.returnsSet(),
                language,
                body.text(),
                body.isStandard(),
                Routine.Traits.defaults(statement.returnsSet())));
        if (old == null) {
            routines.add(routine);
            new PrivilegeEditor(context).applyDefaults(Securable.FUNCTION, routine.oid(), routine.owner(), schema);
        } else {
            RoutineHeading.checkReplacement(old, routine, FunctionNames.signature(context, old.signature()));
            routines.replace(routine);
        }
        recordDependencies(routine);
        try {
            context.routines().validate(routine);
        } catch (SqlException e) {
            throw body.locate(e);
        }
        if (body.isStandard()) {
            Routines.BoundBody bound = context.routines().bind(routine);
            routines.replace(routine.withBody(bound.text()));
            List<ObjectAddress> others = bound.uses().stream()
                    .filter(used -> !used.equals(addressOf(routine)))
                    .toList();
            others.stream()
                    .filter(used -> used.kind() != ObjectAddress.Kind.RELATION)
                    .forEach(used -> dependencies.lock(used, LockMode.ACCESS_SHARE));
            dependencies.record(addressOf(routine), others, Dependency.Strength.NORMAL);
        }
    }

    private void move(Routine routine, RoutineCommand.Move statement) {
        Namespace schema =
                statement.schema() == null ? routine.namespace() : targets.creationSchema(statement.schema());
        Routine moved = routine.withName(schema, Objects.requireNonNullElse(statement.name(), routine.name()));
        if (statement.name() == null && schema.equals(routine.namespace())) {
            return;
        }
        routines.lockName(schema, moved.name());
        if (existing(schema, moved.name(), moved.inputTypes()) != null
                || isBuiltIn(schema, moved.name(), moved.inputTypes())) {
            throw new SqlException(
                    DUPLICATE_FUNCTION,
                    "function " + written(moved.name(), moved.inputTypes()) + " already exists in schema \""
                            + schema.name() + "\"");
        }
        routines.replace(moved);
        recordDependencies(moved);
    }

    private void drop(RoutineCommand.Drop statement) {
        Set<ObjectAddress> objects = new LinkedHashSet<>();
        for (RoutineCommand.Reference reference : statement.routines()) {
            try {
                objects.add(addressOf(owned(statement.kind(), reference)));
            } catch (SqlException e) {
                if (!statement.ifExists()
                        || !Set.of(UNDEFINED_FUNCTION, SqlState.UNDEFINED_OBJECT, SqlState.INVALID_SCHEMA_NAME)
                                .contains(e.state())) {
                    throw e;
                }
                targets.failOrSkip(
                        e.state() == UNDEFINED_FUNCTION
                                ? new SqlException(
                                        UNDEFINED_FUNCTION,
                                        noun(statement.kind()) + " " + asWritten(reference) + " does not exist")
                                : e,
                        true);
            }
        }
        new Removal(context).drop(objects, statement.cascade());
    }

    private void recordDependencies(Routine routine) {
        List<ObjectAddress> needed = new ArrayList<>(
                List.of(ObjectAddress.Kind.SCHEMA.address(routine.namespace().oid())));

        Stream.concat(routine.arguments().stream().map(Routine.Argument::type), Stream.of(routine.result()))
                .filter(DataType::isUserDefined)
                .forEach(type -> needed.add(ObjectAddress.Kind.TYPE.address(type.oid())));
        needed.forEach(object -> dependencies.lock(object, LockMode.ACCESS_SHARE));
        routine.arguments().stream()
                .flatMap(argument -> Stream.ofNullable(argument.defaultValue()))
                .forEach(value -> needed.addAll(value.objects()));
        dependencies.forget(addressOf(routine));
        dependencies.record(addressOf(routine), needed, Dependency.Strength.NORMAL);
    }

    private @Nullable Routine existing(Namespace schema, String name, List<DataType> inputs) {
        return routines.named(name).stream()
                .filter(each -> each.namespace().oid() == schema.oid()
                        && each.inputTypes().equals(inputs))
                .findFirst()
                .orElse(null);
    }

    private boolean isBuiltIn(Namespace schema, String name, List<DataType> inputs) {
        return context.functions().functions(name).stream()
                .map(rubus.catalog.function.Function::signature)
                .anyMatch(each -> each.schema().equals(schema.name())
                        && each.parameters().stream()
                                .map(rubus.catalog.function.Parameter::type)
                                .toList()
                                .equals(inputs));
    }

    /// The routine as it is once the lock has been granted.
    private @Nullable Routine lock(Routine routine, LockMode mode) {
        dependencies.lock(addressOf(routine), mode);
        return routines.byOid(routine.oid());
    }

    private Routine find(RoutineCommand.Kind kind, RoutineCommand.Reference reference) {
        QualifiedName name = reference.name();
        Catalog catalog = context.catalog();
        catalog.checkDatabase(name.database(), name.toString());
        List<Namespace> schemas =
                name.schema() == null ? catalog.searchPath(true) : List.of(catalog.requireNamespace(name.schema()));
        context.catalog().requireUsage(name.schema());
        List<Routine> named = routines.named(name.name());
        List<Routine> visible = schemas.stream()
                .flatMap(
                        schema -> named.stream().filter(each -> each.namespace().oid() == schema.oid()))
                .toList();
        List<RoutineCommand.Parameter> parameters = reference.parameters();
        if (parameters == null) {
            return byNameAlone(
                    kind,
                    name,
                    visible.stream().filter(each -> isOfKind(each, kind)).toList());
        }
        List<DataType> inputs = parameters.stream()
                .filter(each -> RoutineHeading.mode(each).isInput())
                .map(each -> RoutineHeading.type(each.type(), context))
                .toList();
        boolean hasModes = parameters.stream().anyMatch(each -> !each.mode().isEmpty());
        Routine routine = visible.stream()
                .filter(each -> each.inputTypes().equals(inputs)
                        || (each.isProcedure()
                                && !hasModes
                                && each.arguments().stream()
                                        .map(Routine.Argument::type)
                                        .toList()
                                        .equals(inputs)))
                .findFirst()
                .orElseThrow(() -> schemas.stream().anyMatch(schema -> isBuiltIn(schema, name.name(), inputs))
                        ? SqlException.notSupported("a change of the built-in function " + written(name.name(), inputs))
                        : new SqlException(
                                UNDEFINED_FUNCTION,
                                (kind == RoutineCommand.Kind.PROCEDURE ? "procedure " : "function ")
                                        + written(name.toString(), inputs) + " does not exist"));
        if (!isOfKind(routine, kind)) {
            throw new SqlException(WRONG_OBJECT_TYPE, written(name.toString(), inputs) + " is not a " + noun(kind));
        }
        return routine;
    }

    private static Routine byNameAlone(RoutineCommand.Kind kind, QualifiedName name, List<Routine> candidates) {
        if (candidates.isEmpty()) {
            throw new SqlException(
                    UNDEFINED_FUNCTION,
                    "could not find a " + (kind == RoutineCommand.Kind.PROCEDURE ? "procedure" : "function")
                            + " named \"" + name + "\"");
        }
        if (candidates.stream().map(Routine::inputTypes).distinct().count() > 1) {
            throw new SqlException(AMBIGUOUS_FUNCTION, noun(kind) + " name \"" + name + "\" is not unique")
                    .hint("Specify the argument list to select the " + noun(kind) + " unambiguously.");
        }
        return candidates.getFirst();
    }

    private static boolean isOfKind(Routine routine, RoutineCommand.Kind kind) {
        return kind == RoutineCommand.Kind.ROUTINE || routine.isProcedure() == (kind == RoutineCommand.Kind.PROCEDURE);
    }

    private static String noun(RoutineCommand.Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    private static String written(String name, List<DataType> inputs) {
        return inputs.stream().map(DataType::displayName).collect(Collectors.joining(", ", name + "(", ")"));
    }

    private static String asWritten(RoutineCommand.Reference reference) {
        return Objects.requireNonNullElse(reference.parameters(), List.<RoutineCommand.Parameter>of()).stream()
                .filter(each -> RoutineHeading.mode(each).isInput())
                .map(each -> each.type() instanceof RoutineCommand.Type.Named named
                        ? named.name().toString()
                        : "%TYPE")
                .collect(Collectors.joining(",", reference.name() + "(", ")"));
    }

    private static ObjectAddress addressOf(Routine routine) {
        return ObjectAddress.Kind.ROUTINE.address(routine.oid());
    }
}
