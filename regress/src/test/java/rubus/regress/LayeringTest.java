package rubus.regress;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/// The rules of the architecture that the compiler cannot check.
final class LayeringTest {
    private static final Pattern TEST_CLASSES = Pattern.compile(".*/target/[^/]*test[^/]*/.*");
    private static final Pattern MUTABLE_TYPES = Pattern.compile(
            "java\\.util\\.concurrent\\.(atomic\\..*|Concurrent.*|CopyOnWrite.*)|java\\.lang\\.(Inheritable)?ThreadLocal"
                    + "|java\\.util\\.(Array|Hash|Linked|Tree|WeakHash|IdentityHash)(List|Map|Set|Deque|HashMap|HashSet)"
                    + "|com\\.github\\.benmanes\\.caffeine\\..*Cache");

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.matches(TEST_CLASSES))
            .importPackages("rubus");

    @Test
    void modulesDependOneWay() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("storage")
                .definedBy("rubus.storage..")
                .layer("catalog")
                .definedBy("rubus.catalog..")
                .layer("executor")
                .definedBy("rubus.executor..")
                .layer("inspect")
                .definedBy("rubus.inspect..")
                .layer("protocol")
                .definedBy("rubus.protocol..")
                .layer("server")
                .definedBy("rubus.server..")
                .layer("regress")
                .definedBy("rubus.regress..")
                .whereLayer("storage")
                .mayNotAccessAnyLayer()
                .whereLayer("catalog")
                .mayOnlyAccessLayers("storage")
                .whereLayer("executor")
                .mayOnlyAccessLayers("catalog", "storage")
                .whereLayer("inspect")
                .mayOnlyAccessLayers("catalog", "storage")
                .whereLayer("protocol")
                .mayNotAccessAnyLayer()
                .whereLayer("server")
                .mayOnlyAccessLayers("protocol", "executor", "catalog", "storage")
                .whereLayer("regress")
                .mayNotAccessAnyLayer()
                // It times the embedding API.
                .ignoreDependency(
                        JavaClass.Predicates.simpleName("StartupBenchmark"),
                        JavaClass.Predicates.resideInAPackage("rubus.server"))
                .check(PRODUCT);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("rubus.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void onlyTheConverterKnowsTheParserLibrary() {
        noClasses()
                .that()
                .resideOutsideOfPackage("rubus.executor.syntax.query")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("net.sf.jsqlparser..")
                .check(PRODUCT);
    }

    @Test
    void onlyTheProtocolAndTheViewerKnowNetty() {
        noClasses()
                .that()
                .resideOutsideOfPackages("rubus.protocol..", "rubus.server.viewer")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.netty..")
                .check(PRODUCT);
    }

    @Test
    void serversInOneJvmShareNoMutableState() {
        fields().that().areStatic().should().beFinal().check(PRODUCT);
        noFields()
                .that()
                .areStatic()
                .should()
                .haveRawType(describe(
                        "a mutable type",
                        (JavaClass type) ->
                                MUTABLE_TYPES.matcher(type.getName()).matches()))
                .check(PRODUCT);
    }
}
