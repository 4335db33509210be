package rubus.executor.command.relation;

import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.List;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.executor.command.common.Targets;
import rubus.executor.syntax.tree.AlterAction;
import rubus.executor.syntax.tree.Definition;
import rubus.storage.error.SqlException;
/// Which actions of ALTER suit which kinds of relation.

final class AlterTargets {
    private AlterTargets() {}

    static void check(Definition.AlterTable statement, Relation relation) {
        RelationKind wanted = switch (statement.kind()) {
            case VIEW -> RelationKind.VIEW;
            case MATERIALIZED_VIEW -> RelationKind.MATERIALIZED_VIEW;
            case SEQUENCE -> RelationKind.SEQUENCE;
            case INDEX ->
                statement.actions().getFirst() instanceof AlterAction.Rename ? relation.kind() : RelationKind.INDEX;
            default -> relation.kind();
        };
        if (relation.kind() != wanted) {
            throw Targets.wrongKind(relation, wanted.withArticle());
        }
        for (AlterAction action : statement.actions()) {
            if (!applies(action, relation.kind())) {
                throw new SqlException(
                                WRONG_OBJECT_TYPE,
                                "ALTER action " + words(action) + "cannot be performed on relation \"" + relation.name()
                                        + '"')
                        .detail(relation.kind().notSupportedDetail());
            }
        }
    }

    private static boolean applies(AlterAction action, RelationKind kind) {
        return switch (kind) {
            case SEQUENCE -> isAny(action, AlterAction.SetLogged.class);
            case INDEX ->
                isAny(
                        action,
                        AlterAction.SetOptions.class,
                        AlterAction.ResetOptions.class,
                        AlterAction.AttachPartition.class,
                        AlterAction.Nothing.class);
            case VIEW ->
                isAny(
                        action,
                        AlterAction.RenameColumn.class,
                        AlterAction.SetOptions.class,
                        AlterAction.ResetOptions.class,
                        AlterAction.SetDefault.class);
            case MATERIALIZED_VIEW ->
                isAny(
                        action,
                        AlterAction.RenameColumn.class,
                        AlterAction.SetOptions.class,
                        AlterAction.ResetOptions.class,
                        AlterAction.SetStatistics.class,
                        AlterAction.SetStorage.class,
                        AlterAction.SetCompression.class,
                        AlterAction.ClusterOn.class,
                        AlterAction.SetAccessMethod.class,
                        AlterAction.SetDistribution.class,
                        AlterAction.SetEncoding.class,
                        AlterAction.SetColumnOptions.class,
                        AlterAction.Nothing.class);
            default -> true;
        };
    }

    /// Whether the action is one of these, or changes no more than the name or the owner.
    private static boolean isAny(AlterAction action, Class<?>... kinds) {
        return action instanceof AlterAction.Rename
                || action instanceof AlterAction.SetSchema
                || action instanceof AlterAction.SetOwner
                || List.of(kinds).contains(action.getClass());
    }

    private static String words(AlterAction action) {
        return switch (action) {
            case AlterAction.AddColumn _ -> "ADD COLUMN ";
            case AlterAction.DropColumn _ -> "DROP COLUMN ";
            case AlterAction.AddConstraint _ -> "ADD CONSTRAINT ";
            case AlterAction.DropConstraint _ -> "DROP CONSTRAINT ";
            case AlterAction.SetType _ -> "ALTER COLUMN ... SET DATA TYPE ";
            case AlterAction.SetDefault _ -> "ALTER COLUMN ... SET DEFAULT ";
            case AlterAction.SetNotNull change ->
                "ALTER COLUMN ... " + (change.notNull() ? "SET" : "DROP") + " NOT NULL ";
            default -> "";
        };
    }
}
