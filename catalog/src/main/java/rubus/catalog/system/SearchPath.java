package rubus.catalog.system;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import rubus.catalog.schema.Namespace;
import rubus.catalog.setting.NameList;

/// What `search_path` means for one user and one set of schemas.
///
/// @param explicit the schemas that it names, that exist, and that the user may look into
/// @param implicit the same, after `pg_catalog` unless that is among them
record SearchPath(
        NameList setting, String user, Namespaces namespaces, List<Namespace> explicit, List<Namespace> implicit) {

    static SearchPath of(NameList setting, String user, Namespaces namespaces, Predicate<Namespace> isUsable) {
        List<Namespace> explicit = setting.names().stream()
                .flatMap(name -> Stream.ofNullable(namespaces.get(name.equals("$user") ? user : name)))
                .filter(isUsable)
                .distinct()
                .toList();
        List<Namespace> implicit = explicit.contains(Namespace.CATALOG)
                ? explicit
                : Stream.concat(Stream.of(Namespace.CATALOG), explicit.stream()).toList();
        return new SearchPath(setting, user, namespaces, explicit, implicit);
    }

    boolean isFor(NameList otherSetting, String otherUser, Namespaces otherNamespaces) {
        return namespaces.equals(otherNamespaces)
                && setting.text().equals(otherSetting.text())
                && user.equals(otherUser);
    }
}
