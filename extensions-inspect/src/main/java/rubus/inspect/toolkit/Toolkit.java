package rubus.inspect.toolkit;

import java.util.List;
import java.util.stream.Stream;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.Role;

/// What the schema consists of.
public final class Toolkit {
    public static final Namespace SCHEMA = new Namespace(7300, "gp_toolkit", Role.BOOTSTRAP_OID);

    public static final int EXTENSION_OID = 7399;

    public static final List<Class<?>> FUNCTIONS = List.of(
            SegmentFunctions.class, BlockFunctions.class, VisimapFunctions.class, BlockDirectoryFunctions.class);

    private Toolkit() {}

    public static List<SystemRelation> views() {
        return Stream.of(SizeViews.ALL, BloatViews.ALL, SkewViews.ALL)
                .flatMap(List::stream)
                .map(view -> view.in(SCHEMA))
                .toList();
    }
}
