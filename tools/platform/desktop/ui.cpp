#include "platform/desktop/ui.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <string>
#include <vector>

#include <unistd.h>

namespace
{

const char FONT[] = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
const float FONT_SIZE = 15;
const float PANEL_WIDTH = 25, FIRST_COLUMN = 7; // font sizes

float panel_edge; // in this frame; captions keep to the right of it

void explain(const char *text)
{
    if (!*text || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled))
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(22 * ImGui::GetFontSize());
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

ImVec2 measure_columns(const char *text)
{
    ImVec2 size(0, 0);
    for (const char *end; (end = std::strchr(text, '\n')); text = end + 1) {
        const char *gap = std::strstr(text + std::strspn(text, " "), "  ");
        size.x = std::max(size.x, ImGui::CalcTextSize(gap + std::strspn(gap, " "), end).x);
        size.y += ImGui::GetTextLineHeightWithSpacing();
    }
    return ImVec2(size.x + FIRST_COLUMN * ImGui::GetFontSize(), size.y);
}

void write_columns(const char *text)
{
    for (const char *end; (end = std::strchr(text, '\n')); text = end + 1) {
        text += std::strspn(text, " ");
        const char *gap = std::strstr(text, "  ");
        ImGui::TextColored(ImVec4(0.55f, 0.82f, 1, 1), "%.*s", int(gap - text), text);
        ImGui::SameLine(FIRST_COLUMN * ImGui::GetFontSize());
        ImGui::TextUnformatted(gap + std::strspn(gap, " "), end);
    }
}

bool edit_numbers(const tarn_param *row, void *member)
{
    const std::string unit = *row->unit && row->count == 1 ? std::string(" ") + row->unit : "";
    if (row->type == TARN_PARAM_INT) {
        const int ends[] = {int(row->slider[0]), int(row->slider[1])};
        return ImGui::SliderScalarN(row->key, ImGuiDataType_S32, member, int(row->count), ends,
                                    ends + 1, ("%d" + unit).c_str());
    }
    // Water's viscosity is a ten-thousandth of honey's. The format sets where the scale starts.
    const bool is_logarithmic = std::strcmp(row->unit, "m²/s") == 0 && row->slider[1] > 1e-4;
    const float ends[] = {float(row->slider[0]), float(row->slider[1])};
    return ImGui::SliderScalarN(row->key, ImGuiDataType_Float, member, int(row->count), ends,
                                ends + 1, ((is_logarithmic ? "%.7g" : "%.4g") + unit).c_str(),
                                ImGuiSliderFlags_NoRoundToFormat |
                                    (is_logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
}

#if IMGUI_VERSION_NUM < 18700
// Before 1.87 the keys are only sampled, so a tap within one slow frame would be lost.
GLFWkeyfun pass_key_on;
std::vector<int> tapped;

void note_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers)
{
    pass_key_on(handle, key, scancode, action, modifiers);
    if (action == GLFW_PRESS && key >= 0)
        tapped.push_back(key);
}

void watch_taps(GLFWwindow *handle)
{
    pass_key_on = glfwSetKeyCallback(handle, note_key);
}

void start_frame()
{
    bool *is_down = ImGui::GetIO().KeysDown;
    tapped.erase(
        std::remove_if(tapped.begin(), tapped.end(), [&](int key) { return is_down[key]; }),
        tapped.end());
    for (int key : tapped)
        is_down[key] = true;
    ImGui::NewFrame();
    for (int key : tapped)
        is_down[key] = false;
    tapped.clear();
}
#else
void watch_taps(GLFWwindow *)
{
}

void start_frame()
{
    ImGui::NewFrame();
}
#endif

} // namespace

void ui_open(GLFWwindow *handle, bool is_gles)
{
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    // On Wayland and macOS a window's coordinates are already larger than its pixels, and ImGui
    // works in those. The font is still rasterised for the pixels.
    float content_scale = 1;
    int width = 1, pixels = 1;
    glfwGetWindowContentScale(handle, &content_scale, nullptr);
    glfwGetWindowSize(handle, &width, nullptr);
    glfwGetFramebufferSize(handle, &pixels, nullptr);
    const float scale = content_scale * float(width) / float(std::max(pixels, 1));
    const bool has_font = access(FONT, R_OK) == 0;
    if (has_font)
        io.Fonts->AddFontFromFileTTF(FONT, FONT_SIZE * content_scale);
    io.FontGlobalScale = has_font ? scale / content_scale : scale;

    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowRounding = 6;
    style.FrameRounding = style.GrabRounding = 3;
    style.WindowBorderSize = 0;
    style.ScaleAllSizes(scale);
    ImGui_ImplGlfw_InitForOpenGL(handle, true);
    watch_taps(handle);
    ImGui_ImplOpenGL3_Init(is_gles ? "#version 300 es" : "#version 150");
}

void ui_close(void)
{
    if (!ImGui::GetCurrentContext())
        return;
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

bool ui_has_pointer(void)
{
    return ImGui::GetIO().WantCaptureMouse;
}

bool ui_has_keys(void)
{
    return ImGui::GetIO().WantTextInput;
}

void ui_begin_frame(void)
{
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    start_frame();
    panel_edge = 0;
}

void ui_end_frame(void)
{
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void ui_caption(ui_place place, const char *text, float opacity)
{
    static const char *const NAMES[] = {"top", "middle", "bottom"};
    ImVec2 size = ImGui::GetIO().DisplaySize;
    const float margin = ImGui::GetFontSize();
    const float left = size.x - panel_edge > 15 * margin ? panel_edge : 0;
    size.x -= left;
    const float share = 0.5f * float(place);
    ImGui::SetNextWindowPos(ImVec2(left + size.x / 2, margin + share * (size.y - 2 * margin)),
                            ImGuiCond_Always, ImVec2(0.5f, share));
    // A window that sized itself would do so a frame late.
    const float widest = std::max(size.x - 3 * margin, 12 * margin);
    const ImVec2 padding = ImGui::GetStyle().WindowPadding;
    const ImVec2 extent = place == UI_MIDDLE ? measure_columns(text)
                                             : ImGui::CalcTextSize(text, nullptr, false, widest);
    ImGui::SetNextWindowSize(ImVec2(extent.x + 2 * padding.x + 1, extent.y + 2 * padding.y));
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, opacity);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, place == UI_TOP ? ImVec4(0.55f, 0.06f, 0.06f, 0.94f)
                                                             : ImVec4(0.03f, 0.04f, 0.06f, 0.82f));
    ImGui::Begin(NAMES[place], nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PushTextWrapPos(place == UI_MIDDLE ? -1 : padding.x + widest);
    if (place == UI_MIDDLE)
        write_columns(text);
    else
        ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::End();
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
}

bool ui_begin_panel(void)
{
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos(ImVec2(0, 0));
    panel_edge = std::min(PANEL_WIDTH * ImGui::GetFontSize(), size.x);
    ImGui::SetNextWindowSize(ImVec2(panel_edge, size.y));
    ImGui::Begin("panel", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PushItemWidth(-9.5f * ImGui::GetFontSize());
    return true;
}

void ui_end_panel(void)
{
    ImGui::PopItemWidth();
    ImGui::End();
}

bool ui_begin_group(const char *title, const char *help)
{
    const bool is_open = ImGui::CollapsingHeader(title);
    explain(help);
    if (is_open)
        ImGui::PushID(title);
    return is_open;
}

void ui_end_group(void)
{
    ImGui::PopID();
}

void ui_figure(const char *label, const char *value)
{
    ImGui::TextUnformatted(label);
    ImGui::SameLine(ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(value).x);
    ImGui::TextUnformatted(value);
}

bool ui_button(const char *label, bool follows_another)
{
    if (follows_another)
        ImGui::SameLine();
    return ImGui::Button(label);
}

bool ui_choice(const char *label, const char *const *names, int *index, const char *unlisted)
{
    if (!ImGui::BeginCombo(label, *index < 0 ? unlisted : names[*index],
                           ImGuiComboFlags_HeightLarge))
        return false;
    bool is_used = false;
    for (int i = 0; names[i]; i++) {
        if (ImGui::Selectable(names[i], i == *index)) {
            *index = i;
            is_used = true;
        }
    }
    ImGui::EndCombo();
    return is_used;
}

bool ui_row(const tarn_param *row, void *params, bool is_fixed)
{
    void *member = static_cast<char *>(params) + row->offset;
    bool changed = false;
    ImGui::BeginDisabled(is_fixed);
    if (row->type == TARN_PARAM_BOOL) {
        bool on = tarn_param_get(row, params, 0) != 0;
        changed = ImGui::Checkbox(row->key, &on);
        tarn_param_set(row, params, 0, on);
    } else if (row->type == TARN_PARAM_CHOICE) {
        changed = ui_choice(row->key, row->choices, static_cast<int *>(member), "");
    } else if (row->type == TARN_PARAM_COLOR) {
        changed = ImGui::ColorEdit3(row->key, static_cast<float *>(member),
                                    ImGuiColorEditFlags_DisplayHex);
    } else {
        changed = edit_numbers(row, member);
    }
    ImGui::EndDisabled();
    explain((row->help + (*row->unit ? std::string(" In ") + row->unit + "." : "") +
             (is_fixed ? " Change this one in the scene file." : ""))
                .c_str());
    return changed;
}
