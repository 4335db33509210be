package rubus.executor.command.removal;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.DEPENDENT_OBJECTS_STILL_EXIST;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.Dependency;
import rubus.catalog.schema.Dependency.Strength;
import rubus.catalog.schema.ForeignKey;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.PartitionTree;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.Comments;
import rubus.catalog.system.Dependencies;
import rubus.executor.command.common.CommandContext;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.lock.LockMode;

/// Drops objects together with what depends on them, as `pg_depend` tells.
///
/// Each object is locked before its dependents are looked up, so that it can gain no more. Nothing is removed until all
/// are known. An instance serves one call.
public final class Removal {
    /// A message lists no more dependent objects than this.
    private static final int MAX_LISTED = 100;

    /// The newest first, so that messages, which list the objects backwards, have them in the order of their making.
    private static final Comparator<Dependency> VISITING_ORDER = Comparator.<Dependency>comparingLong(
                    each -> -Integer.toUnsignedLong(each.dependent().oid()))
            .thenComparingInt(each -> each.dependent().column());

    private static final class Doomed {
        final ObjectAddress object;
        final String description;

        /// The object through which it was first reached; null if the statement named it.
        final @Nullable Doomed cause;

        /// Whether it goes without CASCADE and without a notice.
        boolean isExpected;

        boolean goesWithHolder;

        Doomed(ObjectAddress object, String description, @Nullable Doomed cause) {
            this.object = object;
            this.description = description;
            this.cause = cause;
        }

        boolean follows(ObjectAddress other) {
            return cause != null && (cause.object.equals(other) || cause.follows(other));
        }
    }

    private final CommandContext context;
    private final Dependencies dependencies;
    private final long version;
    private final Map<ObjectAddress, Doomed> found = new HashMap<>();

    /// Each object comes after those that depend on it.
    private final List<Doomed> order = new ArrayList<>();

    public Removal(CommandContext context) {
        this.context = context;
        this.dependencies = new Dependencies(context);
        this.version = dependencies.version();
    }

    /// Drops what a statement names.
    ///
    /// @param cascade whether objects that are no part of those may go too, with a notice
    public void drop(Collection<ObjectAddress> objects, boolean cascade) {
        for (ObjectAddress object : objects) {
            dependencies.of(object).stream()
                    .filter(each -> each.strength() == Strength.PARTITION && !objects.contains(each.referenced()))
                    .forEach(each -> refusePart(object, each.referenced()));
        }
        find(objects);
        List<Doomed> others = order.reversed().stream()
                .filter(each -> !each.isExpected
                        && !(each.object.column() != 0
                                && found.containsKey(ObjectAddress.ofRelation(each.object.oid()))))
                .toList();
        if (!others.isEmpty() && !cascade) {
            throw refusal(objects, others);
        }
        announce(others.stream()
                .map(each -> "drop cascades to " + each.description)
                .toList());
        removeAll();
    }

    /// Drops objects and all their dependents without a word.
    public void dropQuietly(Collection<ObjectAddress> objects) {
        find(objects);
        removeAll();
    }

    private void find(Collection<ObjectAddress> objects) {
        for (ObjectAddress object : objects) {
            ObjectAddress whole = dependencies.wholeOf(object);
            if (whole != null && !objects.contains(whole)) {
                refusePart(object, whole);
            }
            visit(object, null, null, true);
        }
    }

    private void refusePart(ObjectAddress part, ObjectAddress whole) {
        String owner = ObjectClasses.describe(whole, context);
        throw new SqlException(
                        DEPENDENT_OBJECTS_STILL_EXIST,
                        "cannot drop " + ObjectClasses.describe(part, context) + " because " + owner + " requires it")
                .hint("You can drop " + owner + " instead.");
    }

    /// The foreign keys that refer to a table above a partition, and so to its rows too.
    private List<ForeignKey> referencesAbove(ObjectAddress object) {
        TableDescriptor table = object.equals(ObjectAddress.ofRelation(object.oid()))
                ? context.catalog().describe(object.oid())
                : null;
        return table != null && table.isPartition() ? PartitionTree.references(table, context.catalog()) : List.of();
    }

    /// @param link the dependency that leads to the object, if one does
    private void visit(ObjectAddress object, @Nullable Dependency link, @Nullable Doomed cause, boolean isExpected) {
        context.cancellation().check();
        Doomed known = found.get(object);
        if (known != null) {
            known.isExpected |= isExpected;
            return;
        }
        ObjectClass objects = ObjectClasses.of(object, context);

        int holder = objects.holder(object);
        if (holder == 0) {
            dependencies.lock(object, LockMode.ACCESS_EXCLUSIVE);
        } else {
            context.catalog().table(holder, LockMode.ACCESS_EXCLUSIVE);
        }
        String description = objects.describe(object);
        // While its lock was awaited, the object may have gone, or have been moved out of harm's way.
        if (description == null
                || (link != null
                        && version != dependencies.version()
                        && !dependencies.of(object).contains(link))) {
            return;
        }

        // A part cannot go alone. The whole comes back to it.
        ObjectAddress whole = dependencies.wholeOf(object);
        if (whole != null
                && !found.containsKey(whole)
                && !found.containsKey(whole.kind().address(whole.oid()))) {
            visit(whole, null, cause, isExpected);
            return;
        }
        Doomed doomed = new Doomed(object, description, cause);
        doomed.isExpected = isExpected;
        doomed.goesWithHolder = objects.goesWithHolder(object) && doomed.follows(ObjectAddress.ofRelation(holder));
        found.put(object, doomed);
        for (Dependency each :
                dependencies.on(object).stream().sorted(VISITING_ORDER).toList()) {
            visit(each.dependent(), each, doomed, each.strength() != Strength.NORMAL);
        }
        referencesAbove(object)
                .forEach(key -> visit(ObjectAddress.Kind.CONSTRAINT.address(key.oid()), null, doomed, false));
        order.add(doomed);
    }

    private void removeAll() {
        List<ObjectAddress> objects = order.stream()
                .filter(each -> !each.goesWithHolder)
                .map(each -> each.object)
                .toList();
        Map<ObjectAddress, Integer> rounds = objects.stream().collect(Collectors.toMap(object -> object, this::round));
        for (ObjectAddress object :
                objects.stream().sorted(Comparator.comparing(rounds::get)).toList()) {
            ObjectClasses.of(object, context).remove(object);
            // The removal of the object itself has decided whether the commit waits for the disk.
            try (var _ = context.transaction().durability().waiveIf(true)) {
                dependencies.forget(object);
                new Comments(context).set(object, null);
            }
        }
    }

    /// A table cannot be described without the sequences of its identity columns, nor those without their schema.
    private int round(ObjectAddress object) {
        if (object.kind() == ObjectAddress.Kind.SCHEMA) {
            return 2;
        }
        return dependencies.isSequence(object) ? 1 : 0;
    }

    private SqlException refusal(Collection<ObjectAddress> objects, List<Doomed> others) {
        String subject = objects.size() == 1
                ? ObjectClasses.describe(objects.iterator().next(), context) + " because other objects depend on it"
                : "desired object(s) because other objects depend on them";
        return new SqlException(DEPENDENT_OBJECTS_STILL_EXIST, "cannot drop " + subject)
                .detail(list(others.stream()
                        .map(each -> each.description + " depends on " + requireNonNull(each.cause).description)
                        .toList()))
                .hint("Use DROP ... CASCADE to drop the dependent objects too.");
    }

    private void announce(List<String> lines) {
        if (lines.size() == 1) {
            context.notice(Notice.notice(lines.getFirst()));
        } else if (!lines.isEmpty()) {
            String message = "drop cascades to " + lines.size() + " other objects";
            context.notice(new Notice(Notice.Severity.NOTICE, SqlState.SUCCESSFUL_COMPLETION, message, list(lines)));
        }
    }

    private static String list(List<String> lines) {
        int omitted = lines.size() - MAX_LISTED;
        return omitted <= 0
                ? String.join("\n", lines)
                : String.join("\n", lines.subList(0, MAX_LISTED)) + "\nand " + omitted
                        + (omitted == 1 ? " other object" : " other objects");
    }
}
