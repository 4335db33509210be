package rubus.executor.access;

import rubus.executor.syntax.tree.AccessControl;

/// Sends each statement of this package to the code that carries it out.
public final class AccessCommands {
    private AccessCommands() {}

    /// Runs a statement and returns its command tag.
    public static String execute(AccessControl statement, AccessContext context) {
        String tag = tag(statement);
        context.requireWritable(tag);
        switch (statement) {
            case AccessControl.CreateRole create -> new RoleCommands(context).create(create);
            case AccessControl.AlterRole alter -> new RoleCommands(context).alter(alter);
            case AccessControl.RenameRole rename -> new RoleCommands(context).rename(rename);
            case AccessControl.DropRole drop -> new RoleCommands(context).drop(drop);
            case AccessControl.ChangeMembership change -> new Memberships(context).change(change);
            case AccessControl.StoreSetting store -> new SettingDefaults(context).store(store);
            case AccessControl.ChangePrivileges change -> new Grants(context, change.change()).apply(change);
            case AccessControl.ChangeDefaults change -> new Grants(context, change.change()).applyToDefaults(change);
            case AccessControl.ChangeOwner change -> new Ownership(context).change(change);
            case AccessControl.ReassignOwned reassign -> new Ownership(context).reassign(reassign);
            case AccessControl.DropOwned drop -> new Ownership(context).drop(drop);
            case AccessControl.CreateDatabase create -> new DatabaseCommands(context).create(create);
            case AccessControl.AlterDatabase alter -> new DatabaseCommands(context).alter(alter);
            case AccessControl.RenameDatabase rename -> new DatabaseCommands(context).rename(rename);
            case AccessControl.DropDatabase drop -> new DatabaseCommands(context).drop(drop);
        }
        return tag;
    }

    private static String tag(AccessControl statement) {
        return switch (statement) {
            case AccessControl.CreateRole _ -> "CREATE ROLE";
            case AccessControl.AlterRole _, AccessControl.RenameRole _ -> "ALTER ROLE";
            case AccessControl.DropRole _ -> "DROP ROLE";
            case AccessControl.ChangeMembership change -> change.tag();
            case AccessControl.StoreSetting store -> store.tag();
            case AccessControl.ChangePrivileges change -> change.change().grants() ? "GRANT" : "REVOKE";
            case AccessControl.ChangeDefaults _ -> "ALTER DEFAULT PRIVILEGES";
            case AccessControl.ChangeOwner change ->
                "ALTER " + change.type().name().replace('_', ' ');
            case AccessControl.ReassignOwned _ -> "REASSIGN OWNED";
            case AccessControl.DropOwned _ -> "DROP OWNED";
            case AccessControl.CreateDatabase _ -> "CREATE DATABASE";
            case AccessControl.AlterDatabase _, AccessControl.RenameDatabase _ -> "ALTER DATABASE";
            case AccessControl.DropDatabase _ -> "DROP DATABASE";
        };
    }
}
