// The toy's buttons, cards and parameter rows, in Dear ImGui.
#include "platform/desktop/widgets.h"

#include "platform/desktop/font.h"
#include "platform/desktop/ui.h"

#include <imgui.h>

#include <cmath>
#include <cstring>
#include <string>

flow_layout flow;

namespace
{

const float SLIDER_WIDTH = 6.5f; // font sizes
const ImVec4 ACCENT(0.16f, 0.47f, 0.78f, 1), BUTTON(1, 1, 1, 0.1f);

void make_room(float width)
{
    if (flow.width == 0)
        return;
    const float space = ImGui::GetStyle().ItemSpacing.x / 2 + flow.gap;
    const bool fits = flow.used > 0 && flow.used + space + width <= flow.width;
    if (fits)
        ImGui::SameLine(0, space);
    flow.used = fits ? flow.used + space + width : width;
    flow.gap = 0;
}

void outline_item(bool is_on)
{
    if (is_on || ImGui::IsItemHovered())
        ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                            IM_COL32(255, 255, 255, is_on ? 255 : 140), 3, 0, 2);
}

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

// A number or a colour, in the bar. Opening a colour's picker counts as choosing the colour.
bool edit_compactly(const tarn_param *row, float *member)
{
    const std::string id = std::string("##") + row->key;
    if (row->type == TARN_PARAM_COLOR) {
        make_room(ImGui::GetFrameHeight());
        return ImGui::ColorEdit3(id.c_str(), member,
                                 ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoTooltip) ||
               ImGui::IsItemClicked();
    }
    make_room(SLIDER_WIDTH * ImGui::GetFontSize());
    ImGui::SetNextItemWidth(SLIDER_WIDTH * ImGui::GetFontSize());
    return ImGui::SliderFloat(id.c_str(), member, float(row->slider[0]), float(row->slider[1]),
                              (std::string(row->key) + " %.2f").c_str(),
                              row->slider[0] > 0 ? ImGuiSliderFlags_Logarithmic : 0);
}

} // namespace

void ui_gap(void)
{
    flow.gap = 0.7f * ImGui::GetFontSize();
}

bool ui_begin_group(const char *title, const char *help)
{
    font_request(title);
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

bool ui_toggle(const char *label, const char *help, bool is_on)
{
    make_room(ImGui::CalcTextSize(label).x + 2 * ImGui::GetStyle().FramePadding.x);
    ImGui::PushStyleColor(ImGuiCol_Button, is_on ? ACCENT : BUTTON);
    const bool is_used = ImGui::Button(label);
    ImGui::PopStyleColor();
    explain(help);
    return is_used;
}

bool ui_swatch(const char *label, const float *colors, int count, bool is_on)
{
    const ImVec2 size(1.25f * ImGui::GetFrameHeight(), ImGui::GetFrameHeight());
    make_room(size.x);
    const bool is_used = ImGui::InvisibleButton(label, size);
    const ImVec2 low = ImGui::GetItemRectMin();
    for (int i = 0; i < count; i++, colors += 3)
        ImGui::GetWindowDrawList()->AddRectFilled(
            ImVec2(low.x + size.x * float(i) / float(count), low.y),
            ImVec2(low.x + size.x, low.y + size.y), ImColor(colors[0], colors[1], colors[2]));
    outline_item(is_on);
    explain(label);
    return is_used;
}

bool ui_card(const char *label, const char *help, uint32_t texture, bool is_on)
{
    const ImVec2 picture(flow.card_width, std::floor(CARD_ASPECT * flow.card_width));
    make_room(picture.x);
    const bool is_used =
        ImGui::InvisibleButton(label, ImVec2(picture.x, picture.y + ImGui::GetFrameHeight()));
    const ImVec2 low = ImGui::GetItemRectMin(), padding = ImGui::GetStyle().FramePadding;
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->AddRectFilled(low, ImGui::GetItemRectMax(), ImColor(is_on ? ACCENT : BUTTON), 3);
    if (texture)
        list->AddImageRounded(ImTextureID(uintptr_t(texture)), low,
                              ImVec2(low.x + picture.x, low.y + picture.y), ImVec2(0, 0),
                              ImVec2(1, 1), IM_COL32_WHITE, 3, ImDrawFlags_RoundCornersTop);
    static std::string followed; // the card that has been scrolled to
    if (is_on && followed != label) {
        followed = label;
        ImGui::SetScrollHereY();
    }
    list->AddText(ImVec2(low.x + padding.x, low.y + picture.y + padding.y), IM_COL32_WHITE, label);
    outline_item(is_on);
    explain(help);
    return is_used;
}

bool ui_choice(const char *label, const char *const *names, int *index, const char *unlisted)
{
    font_request(*index < 0 ? unlisted : names[*index]);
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
    if (flow.width > 0) {
        changed = edit_compactly(row, static_cast<float *>(member));
    } else if (row->type == TARN_PARAM_BOOL) {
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
