package dev.ridgeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.testing.Commands;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarInputStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs after packaging. A native library is known by its first bytes, whatever its name says. */
class ArchivesIT {
    private static final int HEADER_BYTES = 1024;

    @ParameterizedTest
    @CsvSource({
        "linux-x86_64.tar.gz,ELF 3e",
        "linux-arm64.tar.gz,ELF b7",
        "macos-arm64.tar.gz,Mach-O 100000c",
        "windows-x64.zip,PE 8664"
    })
    void anArchiveHasItsPlatformsLibrariesAndNoOthers(String ending, String machine) throws IOException {
        Map<String, String> natives = new TreeMap<>();
        Map<String, ArchiveEntry> files = new TreeMap<>();
        List<String> classPath = new ArrayList<>();
        try (Stream<Path> built = Files.list(Commands.HOME.resolve("app/target"));
                InputStream packed = new BufferedInputStream(Files.newInputStream(
                        built.filter(file -> file.toString().endsWith(ending))
                                .findFirst()
                                .orElseThrow()));
                ArchiveInputStream<?> archive = ending.endsWith(".zip")
                        ? new ZipArchiveInputStream(packed)
                        : new TarArchiveInputStream(new GZIPInputStream(packed, 1 << 16))) {
            for (ArchiveEntry entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
                String name = entry.getName().substring(entry.getName().indexOf('/') + 1);
                files.put(name, entry);
                if (name.endsWith(".jar")) {
                    JarInputStream jar = new JarInputStream(archive, false);
                    if (name.equals("ridgeline.jar")) {
                        classPath.addAll(List.of(jar.getManifest()
                                .getMainAttributes()
                                .getValue("Class-Path")
                                .split(" ")));
                    }
                    for (JarEntry inner = jar.getNextJarEntry(); inner != null; inner = jar.getNextJarEntry()) {
                        noteIfNative(name + "!" + inner.getName(), jar, natives);
                    }
                } else {
                    noteIfNative(name, archive, natives);
                }
            }
        }

        assertThat(natives).allSatisfy((name, kind) -> assertThat(kind).as(name).isEqualTo(machine));
        for (String library : List.of(
                "lib/libduckdb_java.*",
                "lib/(lib)?sqlitejdbc.*",
                ".*!.*sqlitejdbc.*",
                ".*!.*zstd-jni.*",
                ".*!.*jnidispatch.*",
                ".*!.*jlinenative.*",
                ".*!(lib)?glass\\..*")) {
            assertThat(natives.keySet())
                    .as(library)
                    .filteredOn(name -> name.matches(library))
                    .hasSize(1);
        }
        assertThat(natives.keySet()).noneMatch(name -> name.matches("(?i).*(bsd|musl|sunos).*"));
        // The class path also names the building machine's own JavaFX.
        assertThat(files.keySet())
                .filteredOn(name -> name.matches("lib/.*\\.jar"))
                .containsExactlyInAnyOrderElementsOf(classPath.stream()
                        .filter(name -> !name.matches("lib/javafx-[a-z]+-[\\d.]+-.*"))
                        .toList());
        assertThat(files)
                .containsKeys(
                        "LICENSE",
                        "THIRD-PARTY.txt",
                        "config/jvm.options",
                        "config/platform",
                        "docs/commands.md",
                        ending.endsWith(".zip") ? "bin/ridgeline.cmd" : "bin/ridgeline");
        assertThat(files.keySet()).noneMatch(name -> name.matches("lib/.*(spark|scala|junit|testfx|samples|-tests).*"));
        if (files.get("bin/ridgeline") instanceof TarArchiveEntry launcher) {
            assertThat(launcher.getMode() & 0777).isEqualTo(0755);
        }
    }

    private static void noteIfNative(String name, InputStream content, Map<String, String> natives) throws IOException {
        ByteBuffer header = ByteBuffer.wrap(Arrays.copyOf(content.readNBytes(HEADER_BYTES), HEADER_BYTES))
                .order(ByteOrder.LITTLE_ENDIAN);
        if (header.getInt(0) == 0x464C457F) {
            natives.put(name, "ELF %x".formatted(header.getShort(18)));
        } else if (header.getInt(0) == 0xFEEDFACF) {
            natives.put(name, "Mach-O %x".formatted(header.getInt(4)));
        } else if (header.getShort(0) == 0x5A4D) {
            natives.put(name, "PE %x".formatted(header.getShort(header.getInt(0x3C) + 4)));
        } else if (name.matches(".*\\.(so|dll|dylib|jnilib|a)(_\\w+)?")) {
            natives.put(name, "another kind");
        }
    }
}
