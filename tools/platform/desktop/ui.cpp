// The ImGui context, its input, and the windows that hold widgets and captions.
#include "platform/desktop/ui.h"

#include "platform/desktop/font.h"
#include "platform/desktop/widgets.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <string>
#include <vector>

namespace
{

const float FONT_SIZE = 15;
const float PANEL_WIDTH = 25, FIRST_COLUMN = 7.5f; // font sizes
const float LEAST_CARD = 5.5f, LARGEST_CARD = 16, LEAST_BAR[] = {20, 14};
const float LEAST_TEXT_SCALE = 0.7f;
const ImVec4 BACKGROUND(0.03f, 0.04f, 0.06f, 0.86f);
const ImGuiWindowFlags FIXED = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                               ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing;

// Of this frame.
float panel_edge, bar_height; // captions keep clear of them
std::vector<ImVec4> windows;  // the corners of those that take the pointer
bool has_popup;

void note_window()
{
    const ImVec2 low = ImGui::GetWindowPos(), size = ImGui::GetWindowSize();
    windows.emplace_back(low.x, low.y, low.x + size.x, low.y + size.y);
}

// What the panel leaves, unless that is too little.
float free_left()
{
    return ImGui::GetIO().DisplaySize.x - panel_edge > 15 * ImGui::GetFontSize() ? panel_edge : 0;
}

ImVec2 free_size()
{
    const ImVec2 display = ImGui::GetIO().DisplaySize, padding = ImGui::GetStyle().WindowPadding;
    return ImVec2(display.x - free_left() - 4 * padding.x, display.y - 4 * padding.y);
}

// `share` is 0 at the top, and 1 at the bottom.
void place_next_window(float share, float above = 0)
{
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float margin = ImGui::GetStyle().WindowPadding.y;
    ImGui::SetNextWindowPos(
        ImVec2((free_left() + display.x) / 2, margin + share * (display.y - 2 * margin) - above),
        ImGuiCond_Always, ImVec2(0.5f, share));
}

void begin_flow(const char *name, float share)
{
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    place_next_window(share);
    ImGui::SetNextWindowSizeConstraints(
        ImVec2(0, 0), ImVec2(display.x, display.y - 2 * ImGui::GetStyle().WindowPadding.y));
    ImGui::Begin(name, nullptr, FIXED | ImGuiWindowFlags_AlwaysAutoResize);
    flow = {free_size().x, 0, 0, 0};
}

void end_flow()
{
    flow.width = 0;
    note_window();
    ImGui::End();
}

struct help_line {
    std::string keys, action;
};

std::vector<help_line> split_lines(const char *text)
{
    std::vector<help_line> lines;
    for (const char *end; (end = std::strchr(text, '\n')); text = end + 1) {
        text += std::strspn(text, " ");
        const char *gap = std::strstr(text, "  ");
        lines.push_back({std::string(text, gap), std::string(gap + std::strspn(gap, " "), end)});
    }
    return lines;
}

// The text shrinks to fit, in two columns if that helps. Past that it wraps, and scrolls.
void show_help(const char *text)
{
    const std::vector<help_line> lines = split_lines(text);
    const float font = ImGui::GetFontSize();
    float width = 0;
    for (const help_line &line : lines)
        width =
            std::max(width, ImGui::CalcTextSize(line.action.c_str()).x + (FIRST_COLUMN + 1) * font);
    const ImVec2 room = free_size(), padding = ImGui::GetStyle().WindowPadding;
    const float pitch = 1.2f * font;
    const auto scale_for = [&](size_t columns) {
        return std::min({1.0f, room.x / (float(columns) * width),
                         room.y / (pitch * float((lines.size() + columns - 1) / columns))});
    };
    const size_t columns = scale_for(2) > std::max(scale_for(1), LEAST_TEXT_SCALE) ? 2 : 1;
    const size_t rows = (lines.size() + columns - 1) / columns;
    const bool fits = scale_for(columns) >= LEAST_TEXT_SCALE;
    const float scale = std::max(scale_for(columns), LEAST_TEXT_SCALE);
    const ImVec2 size =
        fits ? ImVec2(scale * width * float(columns), scale * pitch * float(rows)) : room;
    place_next_window(0.5f);
    ImGui::SetNextWindowSize(ImVec2(size.x + 2 * padding.x, size.y + 2 * padding.y));
    ImGui::Begin("help", nullptr,
                 FIXED | (fits ? ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar : 0));
    ImGui::SetWindowFontScale(scale);
    ImGui::PushTextWrapPos(fits ? -1 : 0);
    for (size_t i = 0; i < lines.size(); i++) {
        const size_t column = i / rows;
        const float left = padding.x + scale * width * float(column);
        if (fits)
            ImGui::SetCursorPos(ImVec2(left, padding.y + scale * pitch * float(i % rows)));
        ImGui::TextColored(ImVec4(0.55f, 0.82f, 1, 1), "%s", lines[i].keys.c_str());
        ImGui::SameLine(left + FIRST_COLUMN * scale * font);
        ImGui::TextUnformatted(lines[i].action.c_str());
    }
    ImGui::PopTextWrapPos();
    if (!fits)
        note_window();
    ImGui::End();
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
    io.ConfigFlags |= ImGuiConfigFlags_NoMouseCursorChange;
    // On Wayland and macOS a window's coordinates are already larger than its pixels, and ImGui
    // works in those. The font is still rasterised for the pixels.
    float content_scale = 1;
    int width = 1, pixels = 1;
    glfwGetWindowContentScale(handle, &content_scale, nullptr);
    glfwGetWindowSize(handle, &width, nullptr);
    glfwGetFramebufferSize(handle, &pixels, nullptr);
    const float scale = content_scale * float(width) / float(std::max(pixels, 1));
    io.FontGlobalScale = font_open(FONT_SIZE * content_scale) ? scale / content_scale : scale;

    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowRounding = 6;
    style.FrameRounding = style.GrabRounding = 3;
    style.WindowBorderSize = 0;
    style.WindowMinSize = ImVec2(8, 8);
    style.Colors[ImGuiCol_WindowBg] = BACKGROUND;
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

// ImGui's own answer is for where the pointer was in the last frame.
bool ui_has_pointer(const float position[2])
{
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const float x = position[0] * size.x, y = (1 - position[1]) * size.y;
    return has_popup || std::any_of(windows.begin(), windows.end(), [&](const ImVec4 &corners) {
               return x >= corners.x && y >= corners.y && x < corners.z && y < corners.w;
           });
}

bool ui_has_keys(void)
{
    return ImGui::GetIO().WantTextInput;
}

void ui_begin_frame(void)
{
    ImGui_ImplOpenGL3_NewFrame();
    font_update();
    ImGui_ImplGlfw_NewFrame();
    start_frame();
    panel_edge = bar_height = 0;
    windows.clear();
}

void ui_end_frame(void)
{
    has_popup = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void ui_caption(ui_place place, const char *text, float opacity)
{
    if (place == UI_MIDDLE)
        return show_help(text);
    font_request(text);
    static const char *const NAMES[] = {"top", "", "bottom", "corner"};
    const ImVec2 padding = ImGui::GetStyle().WindowPadding;
    if (place == UI_CORNER)
        ImGui::SetNextWindowPos(ImVec2(ImGui::GetIO().DisplaySize.x - padding.x, padding.y),
                                ImGuiCond_Always, ImVec2(1, 0));
    else
        place_next_window(place == UI_BOTTOM, place == UI_BOTTOM ? bar_height : 0);
    // A window that sized itself would do so a frame late.
    const float widest = std::max(free_size().x, 8 * ImGui::GetFontSize());
    const ImVec2 extent = ImGui::CalcTextSize(text, nullptr, false, widest);
    ImGui::SetNextWindowSize(ImVec2(extent.x + 2 * padding.x + 1, extent.y + 2 * padding.y));
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, opacity);
    ImGui::PushStyleColor(ImGuiCol_WindowBg,
                          place == UI_BOTTOM ? BACKGROUND : ImVec4(0.55f, 0.06f, 0.06f, 0.94f));
    ImGui::Begin(NAMES[place], nullptr,
                 FIXED | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs);
    ImGui::PushTextWrapPos(padding.x + widest);
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::End();
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
}

// Light over dark, so that it shows on any picture.
void ui_line(const float from[2], const float to[2])
{
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const ImVec2 a(from[0] * size.x, (1 - from[1]) * size.y),
        b(to[0] * size.x, (1 - to[1]) * size.y);
    const float width = ImGui::GetFontSize() / 6;
    ImDrawList *list = ImGui::GetBackgroundDrawList();
    if (a.x == b.x && a.y == b.y)
        list->AddCircleFilled(a, 1.5f * width, IM_COL32_WHITE);
    list->AddLine(a, b, IM_COL32(0, 0, 0, 110), 2 * width);
    list->AddLine(a, b, IM_COL32_WHITE, width);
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
    note_window();
    ImGui::End();
}

// A window too small for it is left to the picture.
bool ui_begin_bar(void)
{
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    if (display.x - panel_edge < LEAST_BAR[0] * ImGui::GetFontSize() ||
        display.y < LEAST_BAR[1] * ImGui::GetFontSize())
        return false;
    begin_flow("bar", 1);
    return true;
}

void ui_end_bar(void)
{
    bar_height = ImGui::GetWindowHeight() + ImGui::GetStyle().ItemSpacing.y;
    end_flow();
}

// Cards are as large as lets them all be seen. If even the smallest do not fit, it scrolls.
bool ui_begin_dialog(const char *title, int card_count)
{
    font_request(title);
    begin_flow("dialog", 0.5f);
    const ImGuiStyle &style = ImGui::GetStyle();
    const float font = ImGui::GetFontSize();
    flow.width -= style.ScrollbarSize;
    ImGui::PushTextWrapPos(flow.width);
    ImGui::TextUnformatted(title);
    ImGui::PopTextWrapPos();
    const float height = free_size().y - ImGui::GetItemRectSize().y;
    float best_width = 0;
    flow.card_width = LEAST_CARD * font;
    for (int columns = 1; columns <= card_count; columns++) {
        const int rows = (card_count + columns - 1) / columns;
        const float pitch = style.ItemSpacing.x / 2;
        const float width = std::floor(
            std::min({flow.width / float(columns) - pitch, LARGEST_CARD * font,
                      (height / float(rows) - ImGui::GetFrameHeightWithSpacing()) / CARD_ASPECT}));
        if (width > flow.card_width) {
            flow.card_width = width;
            best_width = float(columns) * (width + pitch);
        }
    }
    flow.width = best_width > 0 ? best_width : flow.width;
    return true;
}

void ui_end_dialog(void)
{
    end_flow();
}
