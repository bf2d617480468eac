#include "platform/desktop/font.h"

extern "C" {
#include "platform/os/system.h"
}

#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <algorithm>
#include <cstdlib>

namespace
{

float size;
ImVector<ImWchar> requested, loaded; // as ImGui's ranges; the atlas points into the second

bool has_all_loaded(const ImFont &font)
{
    for (int i = 0; loaded[i]; i += 2) {
        for (unsigned character = loaded[i]; character <= loaded[i + 1]; character++) {
            if (character > 0xFF && !font.FindGlyphNoFallback(ImWchar(character)))
                return false;
        }
    }
    return true;
}

// The fonts for other scripts are large, so each is read only while a character is missing.
bool build_atlas()
{
    ImFontAtlas &atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    loaded = requested;
    for (int index = 0; char *path = os_font_path(index); index++) {
        ImFontConfig config;
        config.MergeMode = index > 0;
        const ImFont *font = atlas.AddFontFromFileTTF(path, size, &config, loaded.Data);
        std::free(path);
        if (!font || !atlas.Build() || has_all_loaded(*font))
            break;
    }
    return !atlas.Fonts.empty();
}

} // namespace

bool font_open(float pixels)
{
    static const ImWchar FIRST[] = {0x20, 0xFF, 0xFFFD, 0xFFFD, 0}; // with the mark for the unknown
    ImFontGlyphRangesBuilder builder;
    builder.AddRanges(FIRST);
    requested.clear();
    builder.BuildRanges(&requested);
    size = pixels;
    return build_atlas();
}

void font_request(const char *text)
{
    const char *rest = text;
    while (*rest && static_cast<unsigned char>(*rest) < 0xC4) // UTF-8 starts past Latin-1 there
        rest++;
    if (!*rest)
        return;
    ImFontGlyphRangesBuilder builder;
    builder.AddRanges(requested.Data);
    builder.AddText(rest);
    requested.clear();
    builder.BuildRanges(&requested);
}

void font_update()
{
    if (std::equal(requested.begin(), requested.end(), loaded.begin(), loaded.end()))
        return;
    build_atlas();
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
}
