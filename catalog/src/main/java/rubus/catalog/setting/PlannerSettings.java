package rubus.catalog.setting;

import static rubus.catalog.setting.Setting.Context.USER;
import static rubus.catalog.setting.Setting.Trait.SHAPES_PLANS;
import static rubus.catalog.setting.SettingTypes.BOOLEAN;
import static rubus.catalog.setting.SettingTypes.integer;

/// Switches that steer the planner away from a kind of plan, as long as there is another.
public final class PlannerSettings {
    public static final Setting<Boolean> ENABLE_SEQSCAN = new Setting<>(
            "enable_seqscan", BOOLEAN, true, USER, "Lets the planner choose sequential scans.", SHAPES_PLANS);

    public static final Setting<Boolean> ENABLE_INDEXSCAN = new Setting<>(
            "enable_indexscan", BOOLEAN, true, USER, "Lets the planner choose index scans.", SHAPES_PLANS);

    public static final Setting<Boolean> ENABLE_INDEXONLYSCAN = new Setting<>(
            "enable_indexonlyscan", BOOLEAN, true, USER, "Lets the planner choose index-only scans.", SHAPES_PLANS);

    public static final Setting<Boolean> ENABLE_HASHJOIN =
            new Setting<>("enable_hashjoin", BOOLEAN, true, USER, "Lets the planner choose hash joins.", SHAPES_PLANS);

    public static final Setting<Boolean> ENABLE_NESTLOOP = new Setting<>(
            "enable_nestloop", BOOLEAN, true, USER, "Lets the planner choose nested-loop joins.", SHAPES_PLANS);

    public static final Setting<Boolean> ENABLE_BITMAPSCAN = new Setting<>(
            "enable_bitmapscan", BOOLEAN, true, USER, "Permits bitmap scans, which the planner does not have.");

    public static final Setting<Boolean> ENABLE_MERGEJOIN = new Setting<>(
            "enable_mergejoin", BOOLEAN, true, USER, "Permits merge joins, which the planner does not have.");

    public static final Setting<Integer> DEFAULT_STATISTICS_TARGET = new Setting<>(
            "default_statistics_target",
            integer(1, 10000),
            100,
            USER,
            "The number of common values and histogram buckets that ANALYZE keeps.");

    public static final Setting<Boolean> JIT = new Setting<>(
            "jit", BOOLEAN, false, USER, "Permits compiling each costly query anew, which is never done.");

    public static final Setting<Integer> MAX_PARALLEL_WORKERS_PER_GATHER = new Setting<>(
            "max_parallel_workers_per_gather",
            integer(0, 1024),
            Runtime.getRuntime().availableProcessors() - 1,
            USER,
            "The most threads that help a session with one scan.",
            SHAPES_PLANS);

    private PlannerSettings() {}
}
