#include "tarn/toy/ui.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <string>

#include <unistd.h>

namespace
{

const char FONT[] = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
const float FONT_SIZE = 15;
const float PANEL_WIDTH = 25; // font sizes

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

void write_columns(const char *text)
{
    for (const char *end; (end = std::strchr(text, '\n')); text = end + 1) {
        text += std::strspn(text, " ");
        const char *gap = std::strstr(text, "  ");
        ImGui::TextColored(ImVec4(0.55f, 0.82f, 1, 1), "%.*s", int(gap - text), text);
        ImGui::SameLine(7 * ImGui::GetFontSize());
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
    const float ends[] = {float(row->slider[0]), float(row->slider[1])};
    return ImGui::SliderScalarN(row->key, ImGuiDataType_Float, member, int(row->count), ends,
                                ends + 1, ("%.4g" + unit).c_str(),
                                ImGuiSliderFlags_NoRoundToFormat);
}

} // namespace

void ui_open(GLFWwindow *handle, bool is_gles)
{
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    float scale = 1;
    glfwGetWindowContentScale(handle, &scale, nullptr);
    if (access(FONT, R_OK) == 0)
        io.Fonts->AddFontFromFileTTF(FONT, FONT_SIZE * scale);
    else
        io.FontGlobalScale = scale;

    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowRounding = 6;
    style.FrameRounding = style.GrabRounding = 3;
    style.WindowBorderSize = 0;
    style.ScaleAllSizes(scale);
    ImGui_ImplGlfw_InitForOpenGL(handle, true);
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
    ImGui::NewFrame();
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
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, opacity);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, place == UI_TOP ? ImVec4(0.55f, 0.06f, 0.06f, 0.94f)
                                                             : ImVec4(0.03f, 0.04f, 0.06f, 0.82f));
    ImGui::Begin(NAMES[place], nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PushTextWrapPos(std::max(size.x - 3 * margin, 12 * margin));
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

bool ui_choice(const char *label, const char *const *names, int *index)
{
    int count = 0;
    while (names[count])
        count++;
    return ImGui::Combo(label, index, names, count, count);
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
        changed = ui_choice(row->key, row->choices, static_cast<int *>(member));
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
