package dev.ridgeline;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Data moves one way: discover, read, store, analyse, show. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar") && !location.contains("/debug/wire/"))
            .importPackages("dev.ridgeline");

    @ParameterizedTest(name = "{0} uses only: {1}")
    @CsvSource({
        "result,''",
        "text,''",
        "samples,''",
        "model,result text",
        "io,result text model",
        "batch,text model",
        "fusion,text model",
        "dialect,model io",
        "discover,result text model io dialect",
        "read,result text model io batch dialect",
        "store,result text model io batch",
        "timeline,result text model io batch store",
        "attribution,model dialect store timeline analysis.scan",
        "analysis,result text model io store timeline attribution",
        "analysis.iterations,result text model io store analysis.scan analysis.steps",
        "analysis.scan,result text model io store",
        "analysis.steps,result text model io store analysis.scan",
        "analysis.backward,result text model io store analysis.scan analysis.steps",
        "analysis.capture,result text model io store analysis.scan analysis.steps analysis.backward analysis.iterations",
        "analysis.run,result text model io store analysis.scan analysis.steps analysis.backward analysis.capture",
        "analysis.collectives,result text model io store timeline analysis.scan",
        "advice,result text model io store analysis fusion",
        "replay,model",
        "whatif,result text model io store timeline analysis advice fusion replay",
        "findings,result text model io dialect store timeline attribution analysis advice fusion whatif",
        "export.table,result text model",
        "export,result text model io dialect store timeline attribution analysis advice fusion whatif findings",
        "ingest,result text model io batch dialect discover read store analysis",
        "query,result text model io dialect store timeline attribution analysis advice fusion whatif findings export",
        "capture,text",
        "ui.async,io",
        "ui.theme,model",
        "ui.format,result text model",
        "ui.widgets,result text model io store export ui.async ui.theme ui.format"
    })
    void packagesKeepToTheirArrows(String name, String allowed) {
        String[] own = Stream.of((name + " " + allowed).strip().split(" "))
                .map(part -> "dev.ridgeline." + part + "..")
                .toArray(String[]::new);

        noClasses()
                .that()
                .resideInAPackage(own[0])
                .should()
                .dependOnClassesThat(com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage(
                                "dev.ridgeline..")
                        .and(com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages(own)))
                .check(PRODUCT);
    }

    @Test
    void thereAreNoCycles() {
        slices().matching("dev.ridgeline.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void onlyAQuerySessionLoadsDuckDb() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.ridgeline.query")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.duckdb..")
                .check(PRODUCT);
    }

    @Test
    void onlyTheFacadeAndTheCommandLineStartAnImport() {
        classes()
                .that()
                .resideInAPackage("dev.ridgeline.ingest..")
                .and()
                .doNotHaveSimpleName("Reimport")
                .and()
                .doNotHaveSimpleName("ImportPreview")
                .should()
                .onlyHaveDependentClassesThat()
                .resideInAnyPackage("dev.ridgeline", "dev.ridgeline.ingest..", "dev.ridgeline.cli")
                .check(PRODUCT);
    }

    @Test
    void onlyTheWindowUsesJavaFxAndTheCommandLineDoesNotUseTheWindow() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.ridgeline.ui..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("javafx..")
                .check(PRODUCT);
        noClasses()
                .that()
                .resideInAPackage("dev.ridgeline.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.ridgeline.ui..")
                .check(PRODUCT);
    }

    @Test
    void onlyCaptureLaunchesProcessesOrUsesTheNetwork() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.ridgeline.capture..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.lang\\.Process(Builder)?|java\\.net\\.(http\\..*|.*Socket.*|.*Connection)")
                .check(PRODUCT);
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(PRODUCT.stream().map(type -> type.getPackage()).distinct())
                .isNotEmpty()
                .allMatch(pack -> pack.isAnnotatedWith(NullMarked.class));
    }
}
