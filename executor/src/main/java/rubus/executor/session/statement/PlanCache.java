package rubus.executor.session.statement;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.SqlType;
import rubus.executor.syntax.lexer.LexedStatement;
import rubus.executor.syntax.lexer.Shape;

/// The plans that a server's sessions share. A session comes here only for a statement that is new to it.
public final class PlanCache {
    /// How many plans one key may have. They differ in their pinned literals.
    private static final int MAX_VARIANTS = 8;

    /// A guess at a plan's size in memory, from the size of its statement.
    private static final int BYTES_PER_PLAN = 4096;

    private static final int BYTES_PER_CHARACTER = 32;
    private static final int SHARE_OF_HEAP = 32;

    /// A plan that DDL has outdated keeps the old descriptors of its tables alive, which weigh far more than it does.
    private static final Duration LONGEST_DISUSE = Duration.ofMinutes(1);

    /// @param environment the database, the segment and the settings that shape plans, as text
    record Key(Shape shape, List<SqlType> parameterTypes, String environment) {}

    private final Cache<Key, List<CachedPlan>> plans = Caffeine.newBuilder()
            .maximumWeight(Runtime.getRuntime().maxMemory() / SHARE_OF_HEAP)
            .weigher((Key key, List<CachedPlan> variants) -> variants.size()
                    * (BYTES_PER_PLAN + BYTES_PER_CHARACTER * key.shape().length()))
            .expireAfterAccess(LONGEST_DISUSE)
            .executor(Runnable::run)
            .build();

    boolean knows(Key key) {
        return plans.getIfPresent(key) != null;
    }

    @Nullable
    CachedPlan find(Key key, LexedStatement lexed, long catalogVersion) {
        List<CachedPlan> variants = plans.getIfPresent(key);
        if (variants != null) {
            for (CachedPlan plan : variants) {
                if (plan.fits(lexed, catalogVersion)) {
                    return plan;
                }
            }
        }
        return null;
    }

    void add(Key key, CachedPlan plan) {
        plans.asMap().compute(key, (_, variants) -> with(plan, variants, CachedPlan::catalogVersion));
    }

    /// The variants of a key with one more in front, less those that are stale or too many.
    static <T> List<T> with(T newest, @Nullable List<T> variants, ToLongFunction<T> catalogVersion) {
        List<T> kept = new ArrayList<>(List.of(newest));
        for (T variant : variants == null ? List.<T>of() : variants) {
            if (kept.size() < MAX_VARIANTS
                    && catalogVersion.applyAsLong(variant) == catalogVersion.applyAsLong(newest)) {
                kept.add(variant);
            }
        }
        return kept;
    }
}
