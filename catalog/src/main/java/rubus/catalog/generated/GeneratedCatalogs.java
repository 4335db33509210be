package rubus.catalog.generated;

import java.util.List;
import java.util.stream.Stream;
import rubus.catalog.plugin.SystemRelation;

/// The list of the relations in this package.
public final class GeneratedCatalogs {
    private GeneratedCatalogs() {}

    public static List<SystemRelation> all() {
        return Stream.of(
                        TypeCatalogs.ALL,
                        FunctionCatalogs.ALL,
                        StorageCatalogs.ALL,
                        EmptyCatalogs.ALL,
                        OperatorClasses.ALL,
                        ViewScripts.ALL)
                .flatMap(List::stream)
                .toList();
    }
}
