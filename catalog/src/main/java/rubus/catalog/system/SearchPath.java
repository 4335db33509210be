package rubus.catalog.system;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.Namespace;
import rubus.catalog.setting.NameList;

/// What `search_path` means for one user and one set of schemas.
///
/// @param explicit the schemas that it names, that exist, and that the user may look into
/// @param implicit the same, after the temporary schema and `pg_catalog` unless those are among them
record SearchPath(
        NameList setting, String user, Namespaces namespaces, List<Namespace> explicit, List<Namespace> implicit) {

    static SearchPath of(
            NameList setting,
            String user,
            Namespaces namespaces,
            @Nullable Namespace temporary,
            Predicate<Namespace> isUsable) {
        List<Namespace> explicit = setting.names().stream()
                .flatMap(name -> Stream.ofNullable(
                        name.equals(Namespace.TEMPORARY_ALIAS)
                                ? temporary
                                : namespaces.get(name.equals("$user") ? user : name)))
                .filter(isUsable)
                .distinct()
                .toList();
        List<Namespace> implicit = Stream.concat(
                        Stream.concat(Stream.ofNullable(temporary), Stream.of(Namespace.CATALOG))
                                .filter(each -> !explicit.contains(each)),
                        explicit.stream())
                .toList();
        return new SearchPath(setting, user, namespaces, explicit, implicit);
    }

    boolean isFor(NameList otherSetting, String otherUser, Namespaces otherNamespaces) {
        return namespaces.equals(otherNamespaces)
                && setting.text().equals(otherSetting.text())
                && user.equals(otherUser);
    }
}
