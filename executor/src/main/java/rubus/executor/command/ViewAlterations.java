package rubus.executor.command;

import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.executor.syntax.tree.AlterAction;
import rubus.executor.syntax.tree.Definition;
import rubus.storage.error.SqlException;

/// What ALTER may do to a view or a materialized view, whose columns are those of its query.
final class ViewAlterations {
    private ViewAlterations() {}

    static void check(Definition.AlterTable statement, Relation relation) {
        RelationKind wanted = switch (statement.kind()) {
            case VIEW -> RelationKind.VIEW;
            case MATERIALIZED_VIEW -> RelationKind.MATERIALIZED_VIEW;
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
        return switch (action) {
            case AlterAction.Rename _,
                    AlterAction.RenameColumn _,
                    AlterAction.SetOptions _,
                    AlterAction.ResetOptions _ -> true;
            case AlterAction.SetDefault _ -> kind != RelationKind.MATERIALIZED_VIEW;
            case AlterAction.SetStatistics _,
                    AlterAction.SetStorage _,
                    AlterAction.SetCompression _,
                    AlterAction.ClusterOn _,
                    AlterAction.SetAccessMethod _,
                    AlterAction.SetDistribution _ -> kind != RelationKind.VIEW;
            default -> kind != RelationKind.VIEW && kind != RelationKind.MATERIALIZED_VIEW;
        };
    }

    private static String words(AlterAction action) {
        return switch (action) {
            case AlterAction.AddColumn _ -> "ADD COLUMN ";
            case AlterAction.DropColumn _ -> "DROP COLUMN ";
            case AlterAction.AddConstraint _ -> "ADD CONSTRAINT ";
            case AlterAction.DropConstraint _ -> "DROP CONSTRAINT ";
            case AlterAction.SetType _ -> "ALTER COLUMN ... SET DATA TYPE ";
            default -> "";
        };
    }
}
